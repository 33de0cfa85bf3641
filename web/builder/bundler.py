"""Installs the builder's npm packages, and bundles scripts and style sheets with esbuild."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from .cache import Cache
from .errors import BuildError
from .paths import PAGE_DIRECTORY, ROOT
from .subprocesses import run_command

MIN_NODE_MAJOR_VERSION = 26
BROWSER_TARGETS = "safari16.4,chrome111,firefox115"
BUNDLED_PACKAGES = ("@bjorn3/browser_wasi_shim", "mediabunny", "xz-decompress")
# Replaces tsconfig.json, which an installed wheel does not have, so that every build is in strict mode.
_ESBUILD_TSCONFIG = json.dumps({"compilerOptions": {"alwaysStrict": True}})


@dataclass(frozen=True)
class Bundler:
    node_modules: Path

    def bundle_file(self, entry_point: Path, *options: str) -> str:
        """Return the minified bundle of a script or style sheet. `options` are passed to esbuild."""
        return run_command(
            *("node", self.node_modules / "esbuild" / "bin" / "esbuild", entry_point),
            *("--bundle", "--minify", "--charset=utf8", "--loader:.svg=dataurl", "--log-level=error"),
            f"--target={BROWSER_TARGETS}",
            f"--tsconfig-raw={_ESBUILD_TSCONFIG}",
            *(f"--alias:{package}={self.node_modules / package}" for package in BUNDLED_PACKAGES),
            *options,
        ).strip()

    def bundle_preload_script(self) -> str:
        """Return the bundle of preload.js, which contains the bundle of the xz worker as a string."""
        worker_source = self.bundle_file(PAGE_DIRECTORY / "runtime" / "xz-worker.js", "--legal-comments=none")
        return self.bundle_file(
            PAGE_DIRECTORY / "preload.js", f"--define:XZ_WORKER_SOURCE={json.dumps(worker_source)}"
        )


def install_bundler(cache: Cache) -> Bundler:
    remedy = f"install Node {MIN_NODE_MAJOR_VERSION} or newer, with npm"
    if shutil.which("node") is None:
        raise BuildError(f"Node was not found: {remedy}.")
    node_version = run_command("node", "--version").strip()
    if int(node_version[1:].split(".")[0]) < MIN_NODE_MAJOR_VERSION:
        raise BuildError(f"Node {node_version} is too old: {remedy}.")
    manifests = [ROOT / "package.json", ROOT / "package-lock.json"]

    def install_packages(output_directory: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, output_directory)
        run_command(
            *("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"),
            cwd=output_directory,
            error_message="npm could not install its packages: check the network and run the build again.",
        )

    package_directory = cache.run_step("node", manifests, install_packages, "Installing Node packages")
    return Bundler(package_directory / "node_modules")
