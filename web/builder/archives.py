"""Converts file sets between directories, memory and archives. Archive output is reproducible."""

import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

type Files = Mapping[str, bytes]
"""File contents, keyed by relative POSIX path."""


def read_tree(directory: Path) -> dict[str, bytes]:
    paths = sorted(
        path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def write_tree(directory: Path, files: Files) -> None:
    for name, data in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(data)


def create_tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def create_zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def read_archive(archive_path: Path, *prefixes: str) -> dict[str, bytes]:
    """Return the files of a zip or tar archive whose names start with one of `prefixes`.

    The first path component of each tar entry is stripped before it is matched.
    """
    if archive_path.suffix in (".whl", ".zip"):
        with zipfile.ZipFile(archive_path) as zip_file:
            names = [name for name in zip_file.namelist() if name.startswith(prefixes) and name[-1] != "/"]
            return {name: zip_file.read(name) for name in names}
    files = {}
    with tarfile.open(archive_path) as tar_file:
        for entry in tar_file:
            name = entry.name.partition("/")[2]
            if entry.isfile() and name.startswith(prefixes) and (stream := tar_file.extractfile(entry)):
                files[name] = stream.read()
    return files
