"""Source paths. An installed package has the same layout as the checkout, so they are valid in both."""

from pathlib import Path

TITLE = "Melon Drop"
BUILDER_DIRECTORY = Path(__file__).parent
ROOT = BUILDER_DIRECTORY.parents[1]
PAGE_DIRECTORY = ROOT / "web" / "page"
RUNTIME_DIRECTORY = ROOT / "web" / "runtime"
BUILD_CONFIG_PATH = RUNTIME_DIRECTORY / "build_config.toml"
BOOTSTRAP_DIRECTORY = RUNTIME_DIRECTORY / "bootstrap"
GAME_DIRECTORY = ROOT / "game"
