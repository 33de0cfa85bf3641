"""Opens a level of the campaign, and decides which levels are unlocked."""

from collections.abc import Mapping
from functools import partial

from game.features.puzzles.activity import DROP_SEPARATOR, open_puzzle
from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.progress import read_stars, record_stars
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.i18n import LocalizedText, localize_text
from game.ui.user_interface import UserInterface

OPEN_UNSOLVED_LEVEL_COUNT = 3
_MAX_DIGIT_COUNT = 4  # of each number in the URL
_UNLOCK_NOTIFICATION_DELAY_MS = 1500  # the stars' animation has ended by then


def list_open_unsolved_numbers(stars_by_id: Mapping[str, int]) -> list[int]:
    numbers = [number for number, level in enumerate(LEVELS, 1) if level.level_id not in stars_by_id]
    return numbers[:OPEN_UNSOLVED_LEVEL_COUNT]


def list_unlocked_numbers(ui: UserInterface, stars_by_id: Mapping[str, int]) -> list[int]:
    """Return the solved levels and the first unsolved ones, or all of them with `?test` in the address."""
    open_numbers = list_open_unsolved_numbers(stars_by_id)
    return [
        number
        for number, level in enumerate(LEVELS, 1)
        if ui.is_test_page or level.level_id in stars_by_id or number in open_numbers
    ]


def open_campaign_route(ui: UserInterface, value: str) -> None:
    """`value` is a level's number, optionally followed by the drops of an attempt to resume."""
    number_text, *drop_texts = value.split(DROP_SEPARATOR)
    number = _parse_number(number_text)
    if number is None or not 1 <= number <= len(LEVELS):
        _report_route_error(ui, localize_text("map.no_level", count=len(LEVELS)))
    elif number not in list_unlocked_numbers(ui, read_stars(ui.session.store)):
        _report_route_error(ui, localize_text("map.locked_body", number=number))
    else:
        source = CampaignSource(ui, number)
        activity = open_puzzle(ui, source)
        drop_xs = [x for x in map(_parse_number, drop_texts) if x is not None and x <= source.puzzle.width]
        if drop_xs and len(drop_xs) == len(drop_texts):
            activity.resume_attempt(drop_xs)


def open_campaign_level(ui: UserInterface, number: int) -> None:
    open_puzzle(ui, CampaignSource(ui, number))


def _parse_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= _MAX_DIGIT_COUNT else None


def _open_map(ui: UserInterface) -> None:
    ui.actions.dispatch_action("open", "puzzles")


def _report_route_error(ui: UserInterface, body: LocalizedText) -> None:
    if ui.session.is_uninitialized:
        ui.router.selector.open_last_game()
    _open_map(ui)
    prompt = PromptDialog(localize_text("puzzles"), body, DialogButton(localize_text("ok")))
    ui.session.dialogs.queue_prompt(prompt)


class CampaignSource:
    number: int | None

    def __init__(self, ui: UserInterface, number: int) -> None:
        self.number = self._number = number
        self._ui = ui
        self._level_id, self.puzzle = LEVELS[number - 1]

    def get_url(self) -> str:
        return f"?puzzle={self.number}"

    def get_title(self) -> LocalizedText:
        return localize_text(f"level.{self._level_id}")

    def get_description(self) -> LocalizedText:
        return localize_text(f"level.{self._level_id}.tip")

    def get_star_count(self) -> int:
        return read_stars(self._ui.session.store).get(self._level_id, 0)

    def record_solution(self, drop_xs: tuple[int, ...]) -> None:
        ui = self._ui
        record_stars(ui.session.store, self._level_id, self.puzzle.get_star_count(len(drop_xs)))
        ui.dom.schedule_action(_UNLOCK_NOTIFICATION_DELAY_MS, "announce-unlocks")
        if not ui.device.info.prompts_for_persistent_storage:
            ui.dom.request_persistent_storage()

    def list_buttons(self, *, is_solved: bool) -> list[DialogButton]:
        """Offer the first unlocked level after this one, or else the map."""
        ui = self._ui
        unlocked_numbers = list_unlocked_numbers(ui, read_stars(ui.session.store))
        if next_number := next((number for number in unlocked_numbers if number > self._number), None):
            label = localize_text("map.next" if is_solved else "map.skip")
            return [DialogButton(label, partial(open_campaign_level, ui, next_number))]
        return [DialogButton(localize_text("map.choose"), partial(_open_map, ui))]

    def get_exit_button(self) -> DialogButton:
        return DialogButton(localize_text("map.title"), partial(_open_map, self._ui))
