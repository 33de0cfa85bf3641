"""`./build.sh bench`: CPU time, start-up time and download size, optionally compared with a peer site."""

import argparse
import platform
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.chromium_driver import SITE_DIRECTORY, launch_chromium
from tests.tools.bench import after_game, comparison, features, puzzles, smoothness, stress, versus
from tests.tools.bench.measurement import print_table
from web.builder.server import serve_directory

FEATURE_PARTS = (
    features.PARTS | puzzles.PARTS | smoothness.PARTS | stress.PARTS | versus.PARTS | after_game.PARTS
)
STARTS_PER_RUN = 3
GPU_FLAGS = ["--use-gl=angle", "--use-angle=swiftshader", "--ignore-gpu-blocklist"]
STARTUP_METRICS = {
    "start": ("To playable, loopback", "{:.2f} s", "1.75x"),
    "throttled_cpu": ("The same, CPU throttled 4x", "{:.2f} s", "1.75x"),
    "throttled_network": ("The same, at 10 Mbit/s and 40 ms", "{:.2f} s", "1.8x"),
    "return_visit": ("The same, on a return visit", "{:.2f} s", "1.5x"),
    "playable_download": ("Download until playable", "{:.2f} MB", "1.75 MB"),
    "download": ("Download, 1.5 s later", "{:.2f} MB", ""),
}
GPU_METRICS = {
    "play": ("CPU with a drop every 0.7 s", "{:.0f} ms/s", "0.5x"),
    "slow_play": ("CPU with a drop every 2.5 s", "{:.0f} ms/s", "0.4x; target 0.3x"),
    "rest": ("CPU at rest", "{:.1f} ms/s", "0.1x"),
    "frame_rate": ("Frames per second with a drop every 0.7 s", "{:.0f}", ""),
}
NO_GPU_METRICS = {"play": ("CPU with a drop every 0.7 s, no GPU", "{:.0f} ms/s", "")}


def compare_sites(metrics, sites, run_count, measure):
    """Yield a row of medians for each of `metrics`. Runs alternate so that load affects `sites` equally."""
    samples = [[measure(site, run_index) for site in sites] for run_index in range(run_count)]
    for metric, (name, value_format, goal) in metrics.items():
        medians = [
            median(result[metric] for result in site_results) for site_results in zip(*samples, strict=True)
        ]
        ratio = [f"{medians[0] / medians[1]:.2f}x"] if len(medians) > 1 else []
        yield name, *map(value_format.format, medians), *ratio, goal


def measure_comparison_rows(launch_browser, sites, options, selected_parts):
    def measure_play(site, run_index):
        return comparison.measure_play(browser, site, options.seed + run_index, metrics)

    def measure_startup(site, _run_index):
        return comparison.measure_startup(browser, site)

    if "start" in selected_parts:
        # No GPU_FLAGS here: unlike a real GPU, the emulated one takes seconds to warm up.
        with launch_browser() as browser:
            for site in sites:
                measure_startup(site, 0)  # warms up the browser and the server
            yield from compare_sites(STARTUP_METRICS, sites, STARTS_PER_RUN * options.runs, measure_startup)
    for part, metrics, flags in (("play", GPU_METRICS, GPU_FLAGS), ("play-no-gpu", NO_GPU_METRICS, [])):
        if part in selected_parts:
            with launch_browser(*flags) as browser:
                yield from compare_sites(metrics, sites, options.runs, measure_play)


def measure_feature_rows(launch_browser, site_url, options, selected_parts):
    for name, measure_part in FEATURE_PARTS.items():
        if name in selected_parts:
            with launch_browser(
                *([] if measure_part is features.measure_startup_variants else GPU_FLAGS)
            ) as browser:
                for label, value in measure_part(browser, site_url, Random(options.seed)):
                    yield label, value, (features.GOALS | versus.GOALS).get(label, "")
    if "builds" in selected_parts:
        yield *features.time_build(cold=False), ""
    if options.cold_build:
        yield *features.time_build(cold=True), ""


def main():
    parts = ["start", "play", "play-no-gpu", *FEATURE_PARTS, "builds"]
    parser = argparse.ArgumentParser(prog="./build.sh bench", description=__doc__)
    parser.add_argument("--peer", type=Path, help="the directory of a built site of takempf/subak-game")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1, help="seeds the drop positions and staged piles")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--cold-build", action="store_true", help="also time a build with an empty cache")
    options = parser.parse_args()
    if options.peer and not (options.peer / "index.html").is_file():
        parser.error(f"{options.peer} has no index.html")
    selected_parts = options.only or parts
    with ExitStack() as stack:
        launch_browser = partial(launch_chromium, stack.enter_context(sync_playwright()), program="chromium")
        site_url = stack.enter_context(serve_directory(SITE_DIRECTORY))
        sites = [comparison.describe_own_site(site_url)]
        if options.peer:
            sites.append(comparison.describe_subak_site(stack.enter_context(serve_directory(options.peer))))
        print(f"Chromium on {platform.machine()}. CPU is the main thread's.")
        heading = ["", "Melon Drop", *(["Peer", "Ratio"] if options.peer else []), "Goal, at most"]
        print_table(heading, measure_comparison_rows(launch_browser, sites, options, selected_parts))
        print_table(
            ["", "Melon Drop", "Goal"],
            measure_feature_rows(launch_browser, site_url, options, selected_parts),
        )


if __name__ == "__main__":
    main()
