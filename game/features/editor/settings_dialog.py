"""The dialog that sets a level's title, objective, sequence, drop limit, floor and size."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from game.features.editor.descriptions import get_art_name, get_tier_name
from game.features.editor.editor import Editor
from game.features.editor.items import list_items, replace_items
from game.features.puzzles import limits
from game.features.puzzles.objective_text import describe_objective
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle
from game.rules.arena import FloorShape
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.dialog_stack import Dialog
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import Content, localize_text

_LENGTH_STEP = 20
_MIN_TARGET_HEIGHT = 40
_KEY_BY_OBJECTIVE_KIND = {
    ObjectiveKind.GROW: "editor.objective_grow",
    ObjectiveKind.EMPTY: "editor.objective_empty",
    ObjectiveKind.CHAIN: "editor.objective_chain",
    ObjectiveKind.BASKET: "editor.objective_basket",
    ObjectiveKind.LINE: "editor.objective_line",
}
_KEY_BY_FLOOR = {
    FloorShape.FLAT: "editor.floor_flat",
    FloorShape.LEFT_SLOPE: "editor.floor_left_slope",
    FloorShape.RIGHT_SLOPE: "editor.floor_right_slope",
    FloorShape.FUNNEL: "editor.floor_funnel",
    FloorShape.ROUND: "editor.floor_round",
    FloorShape.HILL: "editor.floor_hill",
}
_DEFAULT_TARGET_BY_KIND = {
    ObjectiveKind.GROW: 4,
    ObjectiveKind.EMPTY: 4,
    ObjectiveKind.CHAIN: 3,
    ObjectiveKind.BASKET: 0,
    ObjectiveKind.LINE: 120,
}


class LevelSettingsDialog(Dialog):
    def __init__(self, get_editor: Callable[[], Editor]) -> None:
        super().__init__("level-settings")
        self._get_editor = get_editor
        self._open_count = 0
        self._initial_title = ""

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("edit-level", self._change_field, str, str)
        actions.add_handler("edit-floor", partial(self._change_field, "floor"), str)
        actions.add_handler("edit-sequence", self._change_sequence, str)

    def reset_state(self) -> None:
        self._open_count += 1
        self._initial_title = self._get_editor().puzzle.title

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        puzzle = self._get_editor().puzzle
        dom.render_component(_render_title, self._initial_title, self._open_count)
        _render_select(
            dom, "objective", _localize_options(_KEY_BY_OBJECTIVE_KIND.items()), puzzle.objective.kind
        )
        _render_select(dom, "target", _list_targets(puzzle), puzzle.objective.value)
        _render_select(dom, "limit", _list_numbers(1, limits.MAX_DROP_LIMIT, 1), puzzle.drop_limit)
        dom.set_list_items("level-floor", map(int, _KEY_BY_FLOOR))
        for floor, key in _KEY_BY_FLOOR.items():
            dom.set_aria_label(f"level-floor-{floor:d}", localize_text(key))
            dom.set_aria_flag(f"level-floor-{floor:d}", "aria-pressed", floor is puzzle.arena.floor)
        _render_select(dom, "width", _list_numbers(limits.MIN_WIDTH, limits.MAX_WIDTH), puzzle.width)
        heights = _list_numbers(limits.MIN_DANGER_LINE_Y, limits.MAX_DANGER_LINE_Y)
        _render_select(dom, "height", heights, puzzle.danger_line_y)
        dom.set_list_items("sequence-fruit", range(len(puzzle.sequence)))
        for index, tier in enumerate(puzzle.sequence):
            label = localize_text("editor.remove_fruit", name=get_tier_name(puzzle, tier), position=index + 1)
            dom.set_aria_label(f"sequence-fruit-{index}", label)
            dom.set_attribute(f"sequence-fruit-{index}-art", "data-art", get_art_name(puzzle, tier))
        tiers = range(len(puzzle.base_rules.fruit_names) + 1)  # the last is the smallest stone
        dom.set_list_items("sequence-option", tiers)
        for tier in tiers:
            dom.set_aria_label(
                f"sequence-option-{tier}", localize_text("editor.add_fruit", name=get_tier_name(puzzle, tier))
            )
            dom.set_attribute(f"sequence-option-{tier}-art", "data-art", get_art_name(puzzle, tier))

    def _change_field(self, field_name: str, text: str) -> None:
        editor = self._get_editor()
        if field_name == "title":
            editor.apply_puzzle(editor.puzzle._replace(title=limits.sanitize_title(text)))
            return
        is_applied = editor.apply_puzzle(_replace_number(editor.puzzle, field_name, int(text)))
        if is_applied and field_name in ("objective", "target"):
            editor.announce_text(describe_objective(editor.puzzle))

    def _change_sequence(self, detail: str) -> None:
        """`detail` is "append:TIER" or "remove:INDEX". A limit that equals the length keeps equalling it."""
        editor, (operation, number) = self._get_editor(), detail.split(":")
        puzzle, sequence = editor.puzzle, list(editor.puzzle.sequence)
        if operation == "append":
            sequence.append(int(number))
        else:
            del sequence[int(number) : int(number) + 1]
        if not sequence:
            editor.refuse_edit("editor.needs_fruit")
            return
        is_limit_tied = puzzle.drop_limit == len(puzzle.sequence)
        drop_limit = len(sequence) if is_limit_tied else puzzle.drop_limit
        if editor.apply_puzzle(puzzle._replace(sequence=tuple(sequence), drop_limit=drop_limit)):
            names = [get_tier_name(puzzle, tier) for tier in sequence]
            editor.announce_text(localize_text("editor.sequence_changed", names=names))


def _replace_number(puzzle: Puzzle, field_name: str, value: int) -> Puzzle:
    match field_name:
        case "objective":
            kind = ObjectiveKind(value)
            return puzzle._replace(objective=Objective(kind, _DEFAULT_TARGET_BY_KIND[kind]))
        case "target":
            return puzzle._replace(objective=puzzle.objective._replace(value=value))
        case "limit":
            return puzzle._replace(drop_limit=value)
        case "floor":
            return puzzle._replace(arena=puzzle.arena._replace(floor=FloorShape(value)))
        case "width":
            items = [item._replace(x=round(item.x * value / puzzle.width)) for item in list_items(puzzle)]
            return replace_items(puzzle._replace(width=value), items)
        case "height":
            objective = puzzle.objective
            if objective.kind is ObjectiveKind.LINE:
                objective = objective._replace(value=min(objective.value, value - _LENGTH_STEP))
            return puzzle._replace(danger_line_y=value, objective=objective)
    raise ValueError(f"field_name is {field_name!r}, which is not a numeric field of a level")


def _list_targets(puzzle: Puzzle) -> dict[int, Content]:
    kind = puzzle.objective.kind
    if kind is ObjectiveKind.CHAIN:
        return _list_numbers(2, limits.MAX_CHAIN_LENGTH, 1)
    if kind is ObjectiveKind.LINE:
        return _list_numbers(_MIN_TARGET_HEIGHT, puzzle.danger_line_y - _LENGTH_STEP, _LENGTH_STEP // 2)
    first_tier = 1 if kind is ObjectiveKind.GROW else 0
    return {
        tier: get_tier_name(puzzle, tier) for tier in range(first_tier, len(puzzle.base_rules.fruit_names))
    }


def _list_numbers(first: int, last: int, step: int = _LENGTH_STEP) -> dict[int, Content]:
    return {number: number for number in range(first, last + 1, step)}


def _localize_options(keys: Iterable[tuple[int, str]]) -> dict[int, Content]:
    return {int(value): localize_text(key) for value, key in keys}


def _render_title(dom: DomCommandBuffer, title: str, open_count: int) -> None:
    """`open_count` makes this run once each time that the dialog opens, so that it never disturbs typing."""
    dom.set_attribute("level-title", "maxlength", str(limits.MAX_TITLE_LENGTH))
    dom.set_field_value("level-title", title)


def _render_select(dom: DomCommandBuffer, name: str, labels: Mapping[int, Content], value: int) -> None:
    """A `value` that is not in `labels`, as a copied level can have, becomes an option too."""
    options = sorted({int(value): int(value), **labels}.items())
    dom.set_list_items(f"level-{name}-option", range(len(options)))
    for index, (option_value, label) in enumerate(options):
        dom.set_attribute(f"level-{name}-option-{index}", "value", str(option_value))
        dom.set_text(f"level-{name}-option-{index}", label)
    dom.set_field_value(f"level-{name}", str(int(value)))
