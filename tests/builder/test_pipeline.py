"""The site, the zip and the single file: size, contents, security policy and licence notices."""

import gzip
import json
import re

from PIL import Image

from tests.support.build_output import ASSET_ROLES, DIST, SITE, get_asset_path
from web.builder.archives import read_archive, read_tree
from web.builder.cache import Cache
from web.builder.html_template import HtmlTemplate
from web.builder.pinned_sources import PINNED_SOURCES
from web.builder.pipeline import build_distribution

DOWNLOAD_LIMIT_BYTES = 1_750_000


def test_first_visit_is_within_the_download_limit():
    page = gzip.compress((SITE / "index.html").read_bytes(), 6)
    other_files = [SITE / "favicon.png", *map(get_asset_path, ASSET_ROLES)]
    other_files.append(max(SITE.glob("strings-*.bin"), key=lambda path: path.stat().st_size))
    assert len(page) + sum(file.stat().st_size for file in other_files) <= DOWNLOAD_LIMIT_BYTES


def test_zip_contains_the_site_at_its_root():
    assert read_archive(DIST / "melon-drop-web.zip", "") == read_tree(SITE)


def test_security_policy_precedes_all_scripts_and_allows_no_external_origin():
    head = (SITE / "index.html").read_text(encoding="utf-8").partition("<script")[0]
    policy = re.search('http-equiv="Content-Security-Policy" content="(.*?)"', head)[1]
    directives = dict(directive.split(maxsplit=1) for directive in policy.split(";"))
    assert directives["default-src"] == "'none'"
    sources = {
        source for value in directives.values() for source in value.split() if "'sha256-" not in source
    }
    assert sources <= {"'none'", "'self'", "'wasm-unsafe-eval'", "data:", "blob:"}


def test_notices_name_each_library_and_are_embedded_in_the_single_file():
    notices = (SITE / "licences.txt").read_text(encoding="utf-8")
    for expected_text in (
        "wasi-libc",
        "CPython",
        "pymunk",
        "cffi",
        "xz-decompress",
        "Mediabunny",
        "Mozilla Public License Version 2.0",
        "SDL",
        "pygame-ce",
        "Melon Drop contributors",
    ):
        assert expected_text in notices
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices
    single_file = (DIST / "melon-drop.html").read_text(encoding="utf-8")
    assert f'<script type="text/plain" id="licences">{notices}</script>' in single_file


def test_pygame_notice_states_version_source_changes_and_relinking_command():
    paragraphs = (SITE / "licences.txt").read_text(encoding="utf-8").split("\n\n")
    (notice,) = (paragraph for paragraph in paragraphs if paragraph.startswith("pygame-ce"))
    version = PINNED_SOURCES["pygame"][0].filename.removeprefix("pygame_ce-").removesuffix(".tar.gz")
    assert notice.startswith(f"pygame-ce {version}\n")
    for expected_text in (f"/tree/{version}", "Changed: Docstrings", "MELON_DROP_PYGAME="):
        assert expected_text in notice


def test_manifest_icons_have_the_declared_size_and_a_green_center():
    icons = json.loads((SITE / "manifest.webmanifest").read_bytes())["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with Image.open(SITE / icon["src"]) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]
            center_box = [image.width * quarters // 4 for quarters in (1, 1, 3, 3)]
            red, green, blue, alpha = image.convert("RGBA").crop(center_box).resize((1, 1)).getpixel((0, 0))
        assert green > max(red, blue)
        assert alpha == 255


def test_build_replaces_the_old_site_and_site_url_changes_only_the_page(tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "stale.bin").touch()
    (tmp_path / "notes.txt").touch()
    build_distribution(tmp_path, Cache.for_current_user(), "https://example.org/</script>/")
    assert {file.name for file in (tmp_path / "web").glob("*.bin")} == {
        file.name for file in SITE.glob("*.bin")
    }
    assert {file.name for file in tmp_path.iterdir()} == {
        "web",
        "melon-drop.html",
        "melon-drop-web.zip",
        "notes.txt",
    }
    single_file = (tmp_path / "melon-drop.html").read_text(encoding="utf-8")
    build_info = json.loads(re.search('id="build">(.*?)</script>', single_file)[1])
    assert build_info["address"] == "https://example.org/</script>/"


def test_link_preview_has_title_description_and_an_image_that_is_not_precached():
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', (SITE / "index.html").read_text("utf-8")))
    assert (tags["title"], "watermelon" in tags["description"]) == ("Melon Drop", True)
    with Image.open(SITE / tags["image"]) as image:
        assert image.size == (1200, 630)
    assert tags["image"] not in (SITE / "sw.js").read_text()
    template = HtmlTemplate("<!--HEAD--><!--SCRIPT-->", "", "", [], "https://own.example/melon/")
    assert b'content="https://own.example/melon/preview.png"' in template.render_hosted_page()
