"""Runs the build steps in order, and moves the output into the output directory."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .archives import Files, create_zip, read_tree, write_tree
from .bundler import install_bundler
from .cache import Cache
from .catalogues import build_catalogue_assets, format_loading_catalogues, read_catalogues
from .compressed_assets import compress_asset
from .features import pack_feature
from .font import build_font_css
from .game_archive import build_game_archive, read_game_files
from .html_template import HtmlTemplate
from .icons import build_icons
from .import_scanner import find_external_imports
from .licences import format_notices
from .paths import PAGE_DIRECTORY
from .pwa import build_manifest, build_service_worker
from .runtime import build_runtime
from .shipped_module import build_shipped_module


def build_distribution(
    output_directory: Path, cache: Cache, site_url: str = "", source_url: str = ""
) -> Files:
    """Write the site, its zip and the single file to `output_directory`, and return the site's files."""
    with cache.acquire_lock(), ThreadPoolExecutor() as executor:
        bundler = install_bundler(cache)
        css_future = executor.submit(bundler.bundle_file, PAGE_DIRECTORY / "style.css")
        catalogues = read_catalogues()
        definition = f"--define:LOADING_CATALOGUES={format_loading_catalogues(catalogues)}"
        script_future = executor.submit(
            bundler.bundle_file, PAGE_DIRECTORY / "main.js", "--format=esm", definition
        )
        preload_future = executor.submit(bundler.bundle_preload_script)
        game_files = read_game_files()
        imports = find_external_imports(game_files)
        runtime = build_runtime(cache, bundler)
        module = build_shipped_module(runtime, bundler)
        module_future = executor.submit(compress_asset, cache, "runtime", "wasm", module)
        image_path = runtime.build_image(imports)
        image_future = executor.submit(compress_asset, cache, "image", "memory", image_path.read_bytes())
        icon_directory = build_icons(cache)
        archive = build_game_archive(cache, runtime, image_path, game_files, icon_directory / "favicon.png")
        feature_futures = [
            executor.submit(pack_feature, cache, bundler, name, files)
            for name, files in archive.feature_files.items()
        ]
        game_asset = compress_asset(cache, "game", "tar", archive.tar)
        assets = [game_asset, module_future.result(), image_future.result()]
        features = [future.result() for future in feature_futures]
        assets += [feature.asset for feature in features] + build_catalogue_assets(cache, catalogues)
        notices = format_notices(bundler, source_url)

        template = HtmlTemplate(
            html=archive.html,
            css=build_font_css(cache, bundler) + css_future.result(),
            script=script_future.result(),
            assets=assets,
            site_url=site_url,
            preload_script=preload_future.result(),
            feature_scripts=[feature.script for feature in features if feature.script],
        )
        site_files = {asset.name: asset.data for asset in assets} | read_tree(icon_directory)
        site_files["index.html"] = template.render_hosted_page()
        site_files["manifest.webmanifest"] = build_manifest()
        site_files["licences.txt"] = notices.encode()
        site_files["sw.js"] = build_service_worker(bundler, site_files)

        outputs = {f"web/{name}": data for name, data in site_files.items()}
        outputs["melon-drop-web.zip"] = create_zip(site_files)
        outputs["melon-drop.html"] = template.render_single_file(site_files["favicon.png"], notices)
        _replace_outputs(output_directory, outputs)
    return site_files


def _replace_outputs(output_directory: Path, outputs: Files) -> None:
    """Stage `outputs` and then rename them, so that a running server never serves a partial site.

    Other files in `output_directory` are preserved.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output_directory, prefix=".building-") as temp_directory:
        staging_directory = Path(temp_directory, "staging")
        write_tree(staging_directory, outputs)
        for staged_path in list(staging_directory.iterdir()):
            destination = output_directory / staged_path.name
            if destination.is_dir():
                shutil.move(destination, temp_directory)
            staged_path.replace(destination)
