"""The card in an unstarted game's bowl, which explains every mode except Classic."""

from game.rules.arena import Arena, FloorShape
from game.rules.game_record import GameRecord
from game.rules.parameters import Rules
from game.rules.registry import CLASSIC
from game.storage.slots import RACE_SLOT
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import LocalizedText, localize_text


def render_mode_introduction(dom: DomCommandBuffer, activity: Activity) -> None:
    game, record = activity.game, activity.record
    has_introduction = game.rules.mode != CLASSIC.mode or bool(record.ghost_code)
    is_visible = has_introduction and activity.autosave is not None and not (game.is_started or game.is_over)
    dom.set_visible("twist", is_visible=is_visible)
    if is_visible:
        dom.render_component(_render_card, record, game.turn_order.forfeit_points)


def _render_card(dom: DomCommandBuffer, record: GameRecord, forfeit_points: int) -> None:
    rules = record.config.rules
    is_classic_race = rules.mode == CLASSIC.mode
    name = RACE_SLOT.name if is_classic_race else rules.mode
    dom.set_attribute("twist", "data-align", _get_card_alignment(rules))
    dom.set_attribute("twist-picture", "data-prop", name)
    dom.set_attribute("twist-fruit", "data-art", RACE_SLOT.icon_name if is_classic_race else rules.icon_name)
    dom.set_text("twist-name", localize_text(f"slot.{name}"))
    dom.set_text("twist-line", localize_text(f"twist.{name}" if rules.medal_scores else f"about.{name}"))
    sentences = _list_special_rules(record, forfeit_points)
    dom.set_list_items("twist-rule", range(len(sentences)))
    for index, sentence in enumerate(sentences):
        dom.set_text(f"twist-rule-{index}", sentence)
    dom.set_visible("twist-medals", is_visible=bool(rules.medal_scores))
    for medal, score in enumerate(rules.medal_scores, start=1):
        dom.set_text(f"medal-{medal}-score", score)


def _get_card_alignment(rules: Rules) -> str:
    """Return the card's position in the bowl, chosen so that the day's layout stays visible."""
    if rules.arena.obstacles:
        return "bottom"
    return "top" if rules.has_seeded_pile or rules.arena.floor is not FloorShape.FLAT else "center"


def _list_arena_parts(arena: Arena) -> list[LocalizedText]:
    """Return the name of the floor, unless it is flat, and of each kind of obstacle."""
    names = [arena.floor.name] * (arena.floor is not FloorShape.FLAT)
    names += dict.fromkeys(obstacle.kind.name for obstacle in arena.obstacles)
    return [localize_text(f"layout.{name.lower()}") for name in names]


def _list_special_rules(record: GameRecord, forfeit_points: int) -> list[LocalizedText]:
    rules, sentences = record.config.rules, []
    if arena_parts := _list_arena_parts(rules.arena):
        sentences.append(localize_text("intro.arena", parts=arena_parts))
    if rules.has_pocket:
        sentences.append(localize_text("intro.swap"))
    if combo := rules.combo_parameters:
        sentences.append(
            localize_text("intro.fever", multiple=combo.fever_multiplier, drops=combo.fever_drop_count)
        )
    if rules.time_limit_ticks:
        sentences.append(localize_text("intro.clock"))
    if forfeit_points:
        sentences.append(localize_text("intro.forfeit", points=forfeit_points))
    if record.ghost_code and rules.mode != CLASSIC.mode:
        sentences.append(localize_text("intro.ghost_clock" if rules.time_limit_ticks else "about.race"))
    if record.daily_date:
        sentences.append(localize_text("over.practice" if record.is_practice else "intro.first_try"))
    return sentences
