"""Runs the checks of sweep_layout.js on one view, at each viewport size, font size and language."""

import json
import re
from functools import cache
from typing import NamedTuple

from game.features.puzzles.puzzle import DEFAULT_BASE_RULES, PUZZLE_MODE
from game.features.versus.rules import ATTACK_RULES
from game.rules.registry import LATEST_RULES
from tests.support.chromium_driver import PROJECT_ROOT, WALL_THICKNESS
from tests.support.sweep_page import DefectReport

DEFAULT_FONT_PIXELS = 16


class Configuration(NamedTuple):
    width: int
    height: int
    font_pixels: int = DEFAULT_FONT_PIXELS
    languages: tuple[str, ...] = ("en",)

    def format_name(self, language):
        font_suffix = f"@{self.font_pixels}px" * (self.font_pixels != DEFAULT_FONT_PIXELS)
        return f"{self.width}x{self.height}{font_suffix}" + f"/{language}" * (language != "en")


# The last entry is the size at which the sweep operates controls between inspections.
CONFIGURATIONS = (
    Configuration(320, 568, languages=("es", "ja", "en")),
    Configuration(844, 390),
    Configuration(1280, 720),
    Configuration(1280, 720, font_pixels=32),
    Configuration(390, 664, font_pixels=32),
    Configuration(390, 664),
)
TOAST_KEY_PATTERN = r"storage\.|offline\.ready"
OFFER_BUTTON_KEYS = {
    "offer.frame": "offer.own_page",
    "offer.install": "install",
    "offer.move": "move.paste",
    "offer.tap": "settings.tap_to_drop",
}


def get_held_range(rules):
    """Return the bottom and the top of the largest held fruit, as heights above the danger line."""
    radius = rules.radii[rules.drop_parameters.tier_count - 1]
    return rules.drop_parameters.spawn_offset_y - radius, rules.drop_parameters.spawn_offset_y + radius


GEOMETRY = {
    "wallThickness": WALL_THICKNESS,
    "heldRangeByMode": {
        mode: get_held_range(rules)
        for mode, rules in (
            LATEST_RULES | {PUZZLE_MODE: DEFAULT_BASE_RULES, ATTACK_RULES.mode: ATTACK_RULES}
        ).items()
    },
}


@cache
def create_message_samples(language, screen):
    """Return the longest message of each kind that can appear on `screen`."""
    if screen == "error":
        return []
    strings = json.loads((PROJECT_ROOT / "web" / "page" / "strings" / f"{language}.json").read_text())

    def find_longest(key_pattern):
        return max((text for key, text in strings.items() if re.match(key_pattern, key)), key=len)

    def create_sample(element_id, text):
        return {"id": element_id, "textById": {element_id: text}}

    def create_offer(text, button_key):
        return {"id": "offer", "textById": {"offer-text": text, "offer-accept": strings[button_key]}}

    offer_key = max(OFFER_BUTTON_KEYS, key=lambda key: len(strings[key] + strings[OFFER_BUTTON_KEYS[key]]))
    samples = [
        create_sample("toast", find_longest(TOAST_KEY_PATTERN)),
        create_offer(strings[offer_key], OFFER_BUTTON_KEYS[offer_key]),
    ]
    if screen == "playing":
        cheer = strings["cheer.fruit"].format(fruit=strings["over.pair"]) + " · " + strings["over.new_best"]
        lesson = find_longest(r"lesson\.").format(fruit=strings["a.watermelon"])
        samples += [
            create_sample("hint", find_longest(r"hint\.")),
            create_sample("cheer", cheer),
            {"id": "lesson-box", "textById": {"lesson": lesson}},
        ]
    return samples


class LayoutInspector:
    def __init__(self, page):
        self.report = DefectReport()
        self._page = page
        self._configuration = Configuration(0, 0)
        self._inspected_dialog_views = set()

    def inspect_view(self, view_name):
        """Check the current view in every configuration. It ends in the last one, in English."""
        view = self._page.view
        if view in self._inspected_dialog_views:
            return
        if view.dialog_id:  # a dialog with the same text and controls has the same layout in every mode
            self._inspected_dialog_views.add(view)
        keys_by_configuration = {}
        for configuration in CONFIGURATIONS:
            self._apply_configuration(configuration)
            # The error screen has no Python to change the language.
            languages = ("en",) if view.screen == "error" else configuration.languages
            samples = {language: create_message_samples(language, view.screen) for language in languages}
            for result in self._page.call_hook("inspectLayout", GEOMETRY, samples):
                name = configuration.format_name(result["language"])
                keys_by_configuration[name] = set(result["keys"])
                for defect in result["defects"]:
                    self.report.add_defect(defect, view_name, name)
        all_keys = set().union(*keys_by_configuration.values())
        for name, keys in keys_by_configuration.items():
            for key in all_keys - keys:
                self.report.add_defect(
                    f"unreachable: {key} is displayed only at other sizes", view_name, name
                )

    def _apply_configuration(self, configuration):
        driver, previous = self._page.driver, self._configuration
        if configuration.font_pixels != previous.font_pixels:
            driver.cdp.send("Page.setFontSizes", {"fontSizes": {"standard": configuration.font_pixels}})
        if (configuration.width, configuration.height) != (previous.width, previous.height):
            driver.page.set_viewport_size({"width": configuration.width, "height": configuration.height})
        self._configuration = configuration
