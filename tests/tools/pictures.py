"""`./build.sh pictures`: capture the README's images from the built game, at scenes from bot games."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from game.replay.codec import format_link_fragment
from game.replay.recording import create_recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, SELECTABLE_MODES
from game.simulation.events import FruitDropped, FruitMerged
from game.simulation.game import Game
from game.storage.backend import MemoryStore
from game.storage.record_store import RecordStore
from game.storage.record_types import BestScore
from tests.support.bots import choose_matching_x, choose_x_by_contacts, play_bot_game
from tests.support.chromium_driver import (
    DESKTOP,
    PHONE,
    PROJECT_ROOT,
    SITE_DIRECTORY,
    ChromiumDriver,
    launch_chromium,
)
from tests.support.game_factory import create_save
from web.builder.server import serve_directory

OUTPUT_DIRECTORY = PROJECT_ROOT / "docs" / "pictures"
GAP_PIXELS = 24
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
REVIEWED_SEED, PUZZLE_NUMBER = 2, 44
EFFECTS_DURATION_MS = 4000
ANIMATION_FRAME_COUNT, TICKS_PER_ANIMATION_FRAME = 48, 4
# Frames run only when `stepFrames` is called, so that a slow screenshot misses none.
MANUAL_FRAMES_SCRIPT = """{
    const pendingCallbacks = [];
    let timeMs = 0;
    window.requestAnimationFrame = (callback) => pendingCallbacks.push(callback);
    window.stepFrames = (frameCount) => {
        while (frameCount--) {
            timeMs += 1000 / 60;
            pendingCallbacks.splice(0).forEach((callback) => callback(timeMs));
        }
    };
}"""


def find_merge_scene(rules, predicate):
    """Find a merge in a bot's game that satisfies `predicate(event, game)`.

    Return the preceding snapshot at rest, the x of the next drop, and the ticks from there to the merge.
    """
    for seed in range(1, 100):
        game, snapshot = Game.from_config(GameConfig(rules, seed)), None
        for _ in play_bot_game(game, choose_x_by_contacts):
            for event in game.drain_events():
                if isinstance(event, FruitDropped) and snapshot:
                    trial = Game.from_save(snapshot)
                    trial.request_aim(x := game.move_log.moves[-1].x)
                    trial.request_drop()
                    while not (trial.is_at_rest or trial.is_over):
                        trial.step()
                        if any(
                            isinstance(trial_event, FruitMerged) and predicate(trial_event, trial)
                            for trial_event in trial.drain_events()
                        ):
                            return snapshot, x, trial.tick - snapshot.tick
                    snapshot = None
            if game.is_at_rest and not snapshot:
                snapshot = game.create_snapshot()
    raise LookupError(f"no bot game of {rules.mode} has a merge that matches the predicate")


class SceneCapturer:
    def __init__(self, browser, site_url):
        self._browser, self._site_url = browser, site_url

    def open_snapshot(self, snapshot, device, color_scheme, pixel_ratio):
        store, mode = MemoryStore(), snapshot.config.rules.mode
        records = RecordStore(store, print)
        records.write_record(f"game:{mode}", create_save(snapshot, "bot"))
        records.write_record(f"best:{mode}", BestScore(snapshot.score * 3 // 2))
        options = device | {
            "device_scale_factor": pixel_ratio,
            "color_scheme": color_scheme,
            "service_workers": "block",
        }
        context = self._browser.new_context(**options)
        context.add_init_script(f"Object.assign(localStorage, {store.texts!r});{MANUAL_FRAMES_SCRIPT}")
        driver = ChromiumDriver(context, self._site_url)
        driver.open_page(f"?mode={mode}")
        return advance_frames(driver, 40)

    def capture_screenshot(self, scene, device, color_scheme, pixel_ratio, ticks_after):
        snapshot, x, ticks = scene
        driver = self.open_snapshot(snapshot, device, color_scheme, pixel_ratio)
        driver.page.mouse.click(*driver.get_page_point(x))
        return take_screenshot(advance_frames(driver, ticks + ticks_after))

    def capture_animation(self, scene):
        snapshot, x, _ = scene
        driver = self.open_snapshot(snapshot, SHORT_PHONE, "light", 0.8)
        driver.page.mouse.click(*driver.get_page_point(x))
        return [
            take_screenshot(advance_frames(driver, TICKS_PER_ANIMATION_FRAME))
            for _ in range(ANIMATION_FRAME_COUNT)
        ]


def capture_features(browser):
    """Return a review, a clip and a puzzle. They come from the single file, whose clip shows no address."""
    game = Game.from_config(GameConfig(CLASSIC, REVIEWED_SEED))
    for _ in play_bot_game(game, choose_matching_x):
        pass
    context = browser.new_context(**SHORT_PHONE | {"device_scale_factor": 1.5})
    driver = ChromiumDriver(context, (PROJECT_ROOT / "dist" / "melon-drop.html").as_uri())
    driver.open_page(f"#{format_link_fragment(create_recording(game))}&review")
    driver.wait_until("s.review?.done && !document.querySelector('[data-playing]')", timeout_seconds=120)
    driver.page.wait_for_timeout(EFFECTS_DURATION_MS)
    review_image = take_screenshot(driver)
    driver.press_buttons("Leave the review", "Share", "Clip")
    driver.page.wait_for_selector("#clip-save", timeout=120_000)
    driver.page.wait_for_timeout(EFFECTS_DURATION_MS)
    clip_image = take_screenshot(driver)
    driver.open_page(f"?puzzle={PUZZLE_NUMBER}&test")
    driver.page.wait_for_timeout(EFFECTS_DURATION_MS)
    return [review_image, clip_image, take_screenshot(driver)]


def advance_frames(driver, frame_count):
    driver.page.evaluate(f"stepFrames({frame_count})")
    return driver


def take_screenshot(driver):
    return Image.open(BytesIO(driver.page.screenshot(animations="disabled")))


def join_horizontally(images):
    width, height = images[0].size
    row = Image.new("RGBA", (len(images) * (width + GAP_PIXELS) - GAP_PIXELS, height))
    for index, image in enumerate(images):
        row.paste(image, (index * (width + GAP_PIXELS), 0))
    return row


def main():
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    watermelon_scene = find_merge_scene(
        CLASSIC, lambda merge, _: merge.is_first_watermelon and merge.chain_length > 2
    )
    chain_scene = find_merge_scene(
        CLASSIC, lambda merge, game: merge.chain_length > 3 and game.drop_count > 150
    )
    fever_scene = find_merge_scene(
        SELECTABLE_MODES["arcade"],
        lambda merge, game: game.is_fever_active and merge.chain_length > 2 and game.drop_count > 110,
    )
    with sync_playwright() as playwright, serve_directory(SITE_DIRECTORY, port=0) as site_url:
        capturer = SceneCapturer(browser := launch_chromium(playwright), site_url)
        join_horizontally(capture_features(browser)).save(OUTPUT_DIRECTORY / "features.webp", quality=85)
        menu_driver = capturer.open_snapshot(chain_scene[0], SHORT_PHONE, "light", 1.5)
        menu_driver.page.dispatch_event('#tools [data-detail="menu"]', "click")
        phone_images = [
            capturer.capture_screenshot(watermelon_scene, SHORT_PHONE, "light", 1.5, 34),
            capturer.capture_screenshot(fever_scene, SHORT_PHONE, "dark", 1.5, 11),
            take_screenshot(advance_frames(menu_driver, 2)),
        ]
        join_horizontally(phone_images).save(OUTPUT_DIRECTORY / "phones.webp", quality=85)
        capturer.capture_screenshot(chain_scene, DESKTOP, "light", 1, 11).save(
            OUTPUT_DIRECTORY / "desktop.webp", quality=85
        )
        first_frame, *other_frames = capturer.capture_animation(watermelon_scene)
        timing = {"duration": round(TICKS_PER_ANIMATION_FRAME * 1000 / 60), "loop": 0}
        first_frame.save(
            OUTPUT_DIRECTORY / "chain.webp",
            save_all=True,
            append_images=other_frames,
            quality=35,
            method=6,
            **timing,
        )


if __name__ == "__main__":
    main()
