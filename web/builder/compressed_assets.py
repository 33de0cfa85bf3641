"""The assets that the loader downloads, each compressed at build time and named by a content hash.

Precompression keeps the download small on any host, gives the loader exact byte counts for its progress bar,
and adds a checksum that detects corruption. The format is xz, whose output is a quarter smaller than zlib's.
"""

import hashlib
import lzma
import re
from dataclasses import dataclass
from pathlib import Path

from .cache import Cache, compute_digest

# LZMA's literal context, literal position and position bits. A memory image consists of aligned 4-byte
# words, whereas code and text have no alignment.
ALIGNED_OPTIONS = {"lc": 1, "lp": 2, "pb": 2}
UNALIGNED_OPTIONS = {"lc": 4, "lp": 0, "pb": 0}
MIN_DICTIONARY_BYTES = 4096
MAX_MATCH_BYTES = 273


@dataclass(frozen=True)
class CompressedAsset:
    role: str
    extension: str
    data: bytes
    decompressed_sha256: bytes
    is_lazy: bool = False  # Loaded on demand, instead of at start-up.

    @property
    def name(self) -> str:
        # sw.js identifies the lazy assets of earlier versions by their suffix.
        suffix = "lazy.bin" if self.is_lazy else "bin"
        return f"{_format_slug(self.role)}-{compute_digest([self.data])[:10]}.{self.extension}.{suffix}"


def _compress_xz(data: bytes, extension: str) -> bytes:
    lzma_filter = {
        "id": lzma.FILTER_LZMA2,
        "dict_size": max(len(data), MIN_DICTIONARY_BYTES),  # The decoder allocates this much memory.
        "nice_len": MAX_MATCH_BYTES,
        **(ALIGNED_OPTIONS if extension == "memory" else UNALIGNED_OPTIONS),
    }
    return lzma.compress(data, check=lzma.CHECK_CRC32, filters=[lzma_filter])


def _format_slug(role: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", role)


def compress_asset(
    cache: Cache, role: str, extension: str, data: bytes, *, is_lazy: bool = False
) -> CompressedAsset:
    def write_compressed(output_directory: Path) -> None:
        (output_directory / "data").write_bytes(_compress_xz(data, extension))

    step_directory = cache.run_step(
        f"compressed-{_format_slug(role)}",
        [data, extension],
        write_compressed,
        f"Compressing the {role}",
    )
    return CompressedAsset(
        role, extension, (step_directory / "data").read_bytes(), hashlib.sha256(data).digest(), is_lazy
    )
