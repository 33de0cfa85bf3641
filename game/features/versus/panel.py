"""What a match displays around its bowls, and the actions of its result card."""

from collections.abc import Callable
from math import ceil

from game.features.versus.activity import VersusActivity
from game.features.versus.announcements import describe_outcome, get_player_name, get_winner_index
from game.features.versus.replay_activity import MatchReplayActivity, open_match_replay
from game.features.versus.rules import AUTO_DROP_TICKS, Variant
from game.features.versus.series import MatchRecording
from game.features.versus.sharing import share_match
from game.features.versus.view import VersusViewActivity
from game.rules.parameters import TICKS_PER_SECOND
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.hud.scoreboard import render_fruit_preview
from game.ui.i18n import LocalizedText, localize_text
from game.ui.user_interface import UserInterface

_URGENT_SECONDS = 10
_MATCH_BUTTON_IDS = ("versus-again", "versus-share", "versus-watch")


def install_panel(ui: UserInterface) -> None:
    def continue_match() -> None:
        if isinstance(activity := ui.session.activity, VersusActivity):
            activity.start_next_round()

    def create_handler(use_recording: Callable[[UserInterface, MatchRecording], None]) -> Callable[[], None]:
        def pass_recording() -> None:
            if isinstance(activity := ui.session.activity, VersusActivity) and activity.is_match_over:
                use_recording(ui, activity.series.create_recording())

        return pass_recording

    ui.actions.add_handler("continue-match", continue_match)
    ui.actions.add_handler("share-match", create_handler(share_match))
    ui.actions.add_handler("watch-match", create_handler(open_match_replay))
    ui.feature_panels.append(_render_panel)


def _render_panel(dom: DomCommandBuffer, activity: Activity) -> None:
    dom.set_visible("versus-hud", is_visible=isinstance(activity, VersusViewActivity))
    dom.set_visible("versus-overlay", is_visible=isinstance(activity, VersusActivity))
    dom.set_attribute(
        "app", "data-two-devices", isinstance(activity, VersusActivity) and bool(activity.devices)
    )
    if isinstance(activity, MatchReplayActivity):
        _render_scoreboard(dom, activity, activity.get_displayed_recording())
    elif isinstance(activity, VersusActivity):
        recording = activity.series.create_recording()
        _render_scoreboard(dom, activity, recording)
        _render_introduction(dom, activity)
        _render_result(dom, activity, recording)


def _render_scoreboard(
    dom: DomCommandBuffer, activity: VersusViewActivity, recording: MatchRecording
) -> None:
    versus_round, config = activity.round, recording.config
    for index, (game, win_count) in enumerate(zip(versus_round.games, recording.win_counts, strict=True)):
        dom.set_text(f"versus-name-{index}", get_player_name(config, index, is_own_game=activity.is_own_game))
        dom.set_text(f"versus-score-{index}", game.score)
        render_fruit_preview(dom, f"versus-next-{index}", game.rules, game.next_tier)
        dom.set_visible(f"versus-wins-{index}", is_visible=config.required_win_count > 1)
        dom.set_attribute(f"versus-wins-{index}", "data-count", str(win_count))
        dom.set_aria_label(f"versus-wins-{index}", localize_text("versus.wins", count=win_count))
    difficulty = [localize_text(f"duel.level.{config.ai_difficulty}")] if config.ai_difficulty else []
    dom.set_text("versus-setup", [_get_variant_name(config.variant), *difficulty])
    limit_ticks = activity.game.rules.time_limit_ticks
    seconds = ceil((limit_ticks - versus_round.tick) / TICKS_PER_SECOND) if limit_ticks else None
    dom.set_attribute("versus-status", "data-urgent", seconds is not None and seconds <= _URGENT_SECONDS)
    if seconds is None:
        dom.set_text("versus-progress", localize_text("versus.round", number=versus_round.round_index + 1))
    else:
        dom.set_text("versus-progress", f"{seconds // 60}:{seconds % 60:02}")


def _get_variant_name(variant: Variant) -> LocalizedText:
    return localize_text("versus.attack" if variant is Variant.ATTACK else "slot.timed")


def _render_introduction(dom: DomCommandBuffer, activity: VersusActivity) -> None:
    gate, variant = activity.match, activity.config.variant
    is_waiting = not (gate.is_open or gate.countdown_seconds or activity.round.is_over)
    dom.set_text("versus-countdown", gate.countdown_seconds or "")
    dom.set_visible("versus-introduction", is_visible=is_waiting)
    if not is_waiting:
        return
    seconds = AUTO_DROP_TICKS // TICKS_PER_SECOND
    if variant is Variant.ATTACK:
        keys = ["versus.rule_send", "versus.rule_defend", "versus.rule_stall"]
    else:
        keys = ["versus.rule_drop"]
    rules = [localize_text(key, seconds=seconds) for key in keys]
    dom.set_text("versus-variant-name", _get_variant_name(variant))
    dom.set_text(
        "versus-goal", localize_text("versus.goal" if variant is Variant.ATTACK else "versus.timed_about")
    )
    dom.set_list_items("versus-rule", range(len(rules)))
    for index, rule in enumerate(rules):
        dom.set_text(f"versus-rule-{index}", rule)
    devices = activity.devices
    dom.set_visible("versus-start", is_visible=devices is None)
    dom.set_visible("versus-devices", is_visible=devices is not None)
    if devices:
        for index in range(2):
            dom.set_text(f"versus-device-{index}-player", get_player_name(activity.config, index))
            dom.set_text(f"versus-device-{index}-name", devices.describe_player_device(index))
            dom.set_attribute(f"versus-device-{index}", "data-joined", devices.get_device(index) is not None)


def _render_result(dom: DomCommandBuffer, activity: VersusActivity, recording: MatchRecording) -> None:
    dom.set_visible("versus-result", is_visible=activity.round.is_over)
    if not activity.round.is_over:
        return
    (headline, standing), winner_index = describe_outcome(recording), get_winner_index(recording)
    dom.set_text("versus-headline", headline)
    dom.set_text("versus-standing", standing)
    dom.set_attribute("versus-result", "data-winner", winner_index is not None and str(winner_index))
    dom.set_attribute("versus-result", "data-final", recording.is_over)
    for button_id in (*_MATCH_BUTTON_IDS, "versus-continue"):
        dom.set_visible(button_id, is_visible=recording.is_over == (button_id in _MATCH_BUTTON_IDS))
        dom.set_attribute(button_id, "disabled", not activity.are_result_buttons_enabled)
