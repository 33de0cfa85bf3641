"""Renders the hosted page or the single file, with inline CSS and scripts and a content security policy."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import urljoin

from .cache import compute_digest
from .compressed_assets import CompressedAsset
from .errors import BuildError
from .icons import PREVIEW_FILENAME


@dataclass(frozen=True)
class HtmlTemplate:
    html: str
    css: str
    script: str
    assets: Sequence[CompressedAsset]
    site_url: str
    preload_script: str = ""
    feature_scripts: Sequence[str] = ()  # They are in `assets`, and the page runs each as an inline script.

    def render_hosted_page(self) -> bytes:
        head_elements = (
            '<link rel="icon" href="favicon.png">'
            '<link rel="apple-touch-icon" href="icon-apple.png">'
            '<link rel="manifest" href="manifest.webmanifest">'
            # Most link preview crawlers require an absolute URL, which needs --address.
            f'<meta property="og:image" content="{escape(urljoin(self.site_url, PREVIEW_FILENAME))}">'
        )
        return self._render_page(head_elements, "", is_single_file=False)

    def render_single_file(self, icon: bytes, notices: str) -> bytes:
        data_blocks = [f'<script type="text/plain" id="licences">{notices.replace("</", "< /")}</script>']
        data_blocks += [
            f'<script type="text/plain" id="{asset.name}">{_encode_base64(asset.data)}</script>'
            for asset in self.assets
        ]
        icon_element = f'<link rel="icon" href="data:image/png;base64,{_encode_base64(icon)}">'
        return self._render_page(icon_element, "\n".join(data_blocks), is_single_file=True)

    def _render_page(self, head_elements: str, data_blocks: str, *, is_single_file: bool) -> bytes:
        segments = re.split("<!--(?:HEAD|SCRIPT)-->", self.html)
        if len(segments) != 3:
            raise BuildError(
                f"web/page/template.html has {len(segments) - 1} placeholders, "
                "expected <!--HEAD--> followed by <!--SCRIPT-->."
            )
        build_info = {
            "address": self.site_url,
            "singleFile": is_single_file,
            "parts": self._describe_assets(is_lazy=False),
            "lazyParts": self._describe_assets(is_lazy=True),
        }
        build_json = json.dumps(build_info).replace("<", "\\u003c")
        head = (
            f'<meta http-equiv="Content-Security-Policy" content="{self._format_security_policy()}">'
            f'<script type="application/json" id="build">{build_json}</script>'
            f"<script>{self.preload_script}</script>{head_elements}<style>{self.css}</style>"
        )
        scripts = f'<script type="module">{self.script}</script>{data_blocks}'
        page = segments[0] + head + segments[1] + scripts
        return f'{page}<template data-stamp="{compute_digest([page])}"></template>{segments[2]}'.encode()

    def _describe_assets(self, *, is_lazy: bool) -> dict[str, object]:
        return {
            asset.role: {
                "name": asset.name,
                "size": len(asset.data),
                "sha256": _encode_base64(asset.decompressed_sha256),
            }
            for asset in self.assets
            if asset.is_lazy == is_lazy
        }

    def _format_security_policy(self) -> str:
        scripts = [
            self.script,
            self.preload_script,
            *self.feature_scripts,
            *re.findall("<script>(.*?)</script>", self.html, re.DOTALL),
        ]
        script_hashes = " ".join(map(_format_hash_source, scripts))
        return (
            f"default-src 'none'; script-src {script_hashes} 'wasm-unsafe-eval'; "
            f"style-src {_format_hash_source(self.css)}; img-src 'self' data: blob:; font-src data:; "
            "connect-src 'self' data: blob:; worker-src 'self' blob:; manifest-src 'self'; "
            "media-src blob:; base-uri 'none'; form-action 'none'"
        )


def extract_version_stamp(page: bytes) -> str:
    """Return the `data-stamp` value of `page`. Unlike a file hash, it survives a host injecting markup."""
    return page.rpartition(b'data-stamp="')[2].partition(b'"')[0].decode()


def _format_hash_source(text: str) -> str:
    return f"'sha256-{_encode_base64(hashlib.sha256(text.encode()).digest())}'"


def _encode_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
