"""How to play: a tab for the basics and for each mode, with the numbers taken from the mode's rules."""

from game.rules.parameters import TICKS_PER_SECOND
from game.rules.registry import DOUBLER, MARATHON, SELECTABLE_MODES
from game.ui.action_dispatcher import ActionDispatcher
from game.ui.activities.base import Activity
from game.ui.dialog_stack import Dialog
from game.ui.dialogs.menu import list_variant_slots
from game.ui.dom import DomCommandBuffer
from game.ui.i18n import localize_text
from game.ui.session import Session

_TOPICS = ("basics", "daily", "puzzle", "arcade", "duel", "race", "variants")


class HelpDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__("help")
        self._session = session
        self._selected_topic = _TOPICS[0]

    def register_actions(self, actions: ActionDispatcher) -> None:
        actions.add_handler("select-help-topic", self._select_topic, str)

    def reset_state(self) -> None:
        self._selected_topic = _get_topic(self._session.activity)

    def render_dialog(self, dom: DomCommandBuffer) -> None:
        for topic in _TOPICS:
            dom.set_aria_flag(f"help-tab-{topic}", "aria-pressed", topic == self._selected_topic)
            dom.set_visible(f"help-panel-{topic}", is_visible=topic == self._selected_topic)
        _render_arcade_rules(dom)
        _render_duel_rules(dom)
        _render_variant_rules(dom)

    def _select_topic(self, topic: str) -> None:
        self._selected_topic = topic


def _get_topic(activity: Activity) -> str:
    """Return the topic that explains the game in `activity`."""
    mode = activity.game.rules.mode
    if activity.get_race_status():
        return "race"
    if activity.opponent_view:
        return "duel"
    if activity.record.daily_date:
        return "daily"
    if any(mode in slot.modes for slot in list_variant_slots()):
        return "variants"
    return mode if mode in _TOPICS else "basics"


def _render_arcade_rules(dom: DomCommandBuffer) -> None:
    rules = SELECTABLE_MODES["arcade"]
    combo = rules.combo_parameters
    assert combo
    dom.set_text("help-chains", localize_text("help.chains_how", multiple=combo.max_multiplier))
    dom.set_text("help-meter", localize_text("help.meter_how", capacity=combo.meter_capacity))
    dom.set_text(
        "help-fever",
        localize_text("help.fever_how", multiple=combo.fever_multiplier, drops=combo.fever_drop_count),
    )
    dom.set_text("help-queue", localize_text("help.queue_how", count=rules.drop_parameters.preview_count))


def _render_duel_rules(dom: DomCommandBuffer) -> None:
    turns = SELECTABLE_MODES["duel"].turns
    assert turns
    dom.set_text("help-overflow", localize_text("help.overflow_how", points=turns.forfeit_points))


def _render_variant_rules(dom: DomCommandBuffer) -> None:
    """A variant with no entry in `details_by_mode` has only its description."""
    time_limit_ticks = SELECTABLE_MODES["timed"].time_limit_ticks
    assert time_limit_ticks
    details_by_mode = {
        "planet": localize_text("help.planet_how"),
        "timed": localize_text("help.timed_how", seconds=time_limit_ticks // TICKS_PER_SECOND),
        DOUBLER.mode: localize_text(
            "help.doubler_how",
            points=DOUBLER.points_by_tier[-1],
            seconds=DOUBLER.limits.above_ticks // TICKS_PER_SECOND,
        ),
        MARATHON.mode: localize_text("help.marathon_how"),
    }
    slots = list_variant_slots()
    dom.set_list_items("help-variant", (slot.name for slot in slots))
    for slot in slots:
        dom.set_attribute(f"help-variant-{slot.name}-icon", "data-art", slot.icon_name)
        dom.set_text(f"help-variant-{slot.name}-name", localize_text(f"slot.{slot.name}"))
        dom.set_text(f"help-variant-{slot.name}-about", localize_text(f"about.{slot.name}"))
        dom.set_text(f"help-variant-{slot.name}-rules", details_by_mode.get(slot.name, ""))
