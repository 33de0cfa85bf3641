"""The campaign's map: a tab for each world, whose levels lie on a path."""

from collections.abc import Iterable, Mapping
from functools import partial

from game.features.puzzles.activity import PuzzleActivity
from game.features.puzzles.campaign import LEVELS, WORLDS
from game.features.puzzles.campaign.level import CampaignLevel
from game.features.puzzles.campaign_source import (
    list_open_unsolved_numbers,
    list_unlocked_numbers,
    open_campaign_level,
)
from game.features.puzzles.progress import read_stars
from game.features.puzzles.puzzle import MAX_STAR_COUNT
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.urls import FeatureRoute
from game.ui.user_interface import UserInterface

_COLUMN_COUNT = 3
# For each world, the fruit on its tab and the look that supplies its background.
_WORLD_ART = (
    ("cherry", "picnic"),
    ("orange", "seaside"),
    ("peach", "blossom"),
    ("pineapple", "space"),
    ("watermelon", "snow"),
)


class MapDialog(Dialog):
    def __init__(self, ui: UserInterface) -> None:
        super().__init__("puzzles")
        self._ui = ui
        self._world_index = 0
        self._current_number = 1

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-world", self._select_world, int)
        actions.add_handler("open-level", partial(open_campaign_level, self._ui), int)
        actions.add_handler("open-editor", partial(self._ui.features.open_route, FeatureRoute("editor")))

    def reset_state(self) -> None:
        """Select the unfinished level that is displayed, or else the first unsolved one, and its world."""
        activity = self._ui.session.activity
        unsolved_numbers = list_open_unsolved_numbers(read_stars(self._ui.session.store))
        self._current_number = unsolved_numbers[0] if unsolved_numbers else len(LEVELS)
        if isinstance(activity, PuzzleActivity) and activity.source.number and not activity.is_solved:
            self._current_number = activity.source.number
        level = LEVELS[self._current_number - 1]
        self._world_index = next(index for index, world in enumerate(WORLDS) if level in world.levels)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        stars_by_id = read_stars(self._ui.session.store)
        _render_star_total(dom, "map-total", LEVELS, stars_by_id)
        dom.set_list_items("map-tab", range(len(WORLDS)))
        for index, world in enumerate(WORLDS):
            star_count = _count_stars(world.levels, stars_by_id)
            name = localize_text(f"world.{world.name}")
            dom.set_aria_flag(f"map-tab-{index}", "aria-pressed", index == self._world_index)
            dom.set_aria_label(f"map-tab-{index}", localize_text("map.world", name=name, count=star_count))
            dom.set_attribute(f"map-tab-{index}-art", "data-art", _WORLD_ART[index][0])
            dom.set_style_property(
                f"map-tab-{index}", "--progress", star_count / (MAX_STAR_COUNT * len(world.levels))
            )
        self._render_world(dom, stars_by_id)

    def _render_world(self, dom: DomCommandBuffer, stars_by_id: Mapping[str, int]) -> None:
        world = WORLDS[self._world_index]
        first_number = 1 + sum(len(earlier.levels) for earlier in WORLDS[: self._world_index])
        unlocked_numbers = list_unlocked_numbers(self._ui, stars_by_id)
        dom.set_attribute("map-world", "data-look", _WORLD_ART[self._world_index][1])
        dom.set_text("map-world-name", localize_text(f"world.{world.name}"))
        _render_star_total(dom, "map-world-total", world.levels, stars_by_id)
        dom.set_list_items("map-level", range(len(world.levels)))
        for index, level in enumerate(world.levels):
            number, star_count = first_number + index, stars_by_id.get(level.level_id, 0)
            is_unlocked, is_current = number in unlocked_numbers, number == self._current_number
            label = localize_text(
                "map.level" if is_unlocked else "map.locked_level",
                number=number,
                title=localize_text(f"level.{level.level_id}"),
                count=star_count,
            )
            element_id = f"map-level-{index}"
            dom.set_aria_label(element_id, label)
            dom.set_attribute(element_id, "data-detail", str(number))
            dom.set_attribute(element_id, "disabled", not is_unlocked)
            dom.set_attribute(element_id, "aria-current", is_current and "step")
            dom.set_attribute(element_id, "data-first", is_current)
            dom.set_text(f"map-level-{index}-number", number)
            dom.set_attribute(f"map-level-{index}-stars", "data-count", str(star_count))
            x, y = _get_level_position(index)
            dom.set_style_property(element_id, "--x", x)
            dom.set_style_property(element_id, "--y", y)
        segment_indices = range(len(world.levels) - 1)
        solved_indices = [index for index in segment_indices if world.levels[index].level_id in stars_by_id]
        for element_id in ("map-road", "map-road-edge"):
            dom.set_attribute(element_id, "d", _format_path(segment_indices))
        dom.set_attribute("map-road-solved", "d", _format_path(solved_indices))

    def _select_world(self, index: int) -> None:
        self._world_index = index


def _count_stars(levels: Iterable[CampaignLevel], stars_by_id: Mapping[str, int]) -> int:
    return sum(stars_by_id.get(level.level_id, 0) for level in levels)


def _render_star_total(
    dom: DomCommandBuffer, element_id: str, levels: tuple[CampaignLevel, ...], stars_by_id: Mapping[str, int]
) -> None:
    count, total = _count_stars(levels, stars_by_id), MAX_STAR_COUNT * len(levels)
    dom.set_text(element_id, f"{count}/{total}")
    dom.set_aria_label(element_id, localize_text("map.stars", count=count, total=total))


def _get_level_position(index: int) -> tuple[int, int]:
    """Return x and y as percentages of the map. Rows alternate in direction, and descend along it."""
    row, step = divmod(index, _COLUMN_COUNT)
    column = _COLUMN_COUNT - 1 - step if row % 2 else step
    return 21 + 29 * column, 10 + 24 * row + 2 * step


def _format_path(segment_indices: Iterable[int]) -> str:
    """Return SVG path data. Segment `index` joins the level at `index` to the next one."""
    commands = []
    for index in segment_indices:
        (start_x, start_y), (end_x, end_y) = _get_level_position(index), _get_level_position(index + 1)
        if start_x == end_x:
            turn_x = start_x + (21 if start_x > 50 else -21)
            controls = f"{turn_x} {start_y} {turn_x} {end_y}"
        else:
            middle_x = (start_x + end_x) / 2
            controls = f"{middle_x} {start_y + 4} {middle_x} {end_y - 4}"
        commands.append(f"M{start_x} {start_y}C{controls} {end_x} {end_y}")
    return "".join(commands)
