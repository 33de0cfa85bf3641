"""The card that displays the result of a finished game."""

from math import dist

from game.physics.world import PhysicsWorld
from game.progress.autosave import Autosave
from game.progress.leaderboards import read_top_ten
from game.rules.game_result import EndReason, GameResult
from game.simulation.game import Game
from game.storage.record_store import RecordStore
from game.ui.activities.base import Activity
from game.ui.dom import DomCommandBuffer
from game.ui.fruit_text import get_fruit_name, get_fruit_name_with_article
from game.ui.i18n import LocalizedText, localize_text
from game.ui.playfield_text import get_playfield_keys
from game.ui.result_text import get_medal_name

_MAX_NEIGHBOUR_GAP = 12  # a merged fruit's growth would close a gap of this size


def render_result_panel(
    dom: DomCommandBuffer, activity: Activity, store: RecordStore, *, is_visible: bool
) -> None:
    """The result is announced as soon as there is one, even while `is_visible` is False."""
    is_played_here = activity.autosave is not None
    dom.set_visible("result", is_visible=is_visible)
    dom.set_attribute("app", "data-card", is_visible and is_played_here)
    if not activity.is_finished or (result := activity.get_result()) is None:
        dom.announce_status([])
        return
    headline, details = activity.describe_result(result)
    medal_text = _describe_medal(activity, result) if is_played_here else []
    dom.set_text("result-title", headline)
    dom.set_text("verdict", details)
    loss_reason = _describe_loss(activity, result) if is_played_here else []
    dom.set_text("loss-reason", loss_reason)
    dom.announce_status([headline, *loss_reason, *details, *medal_text])
    dom.set_visible("day-result", is_visible=is_played_here and bool(activity.game.rules.medal_scores))
    dom.set_visible("biggest", is_visible=is_played_here)
    for element_id in ("final-box", "highlights", "near-miss"):
        dom.set_visible(element_id, is_visible=is_played_here and activity.presentation.has_single_score)
    if activity.autosave:
        dom.set_attribute("day-medal", "data-medal", str(result.medal))
        dom.set_text("day-text", medal_text)
        for button_id in ("again", "over-share"):
            dom.set_attribute(button_id, "class", button_id == get_main_button_id(activity) and "primary")
        dom.set_visible("over-watch", is_visible=activity.get_recording() is not None)
        dom.set_visible("over-review", is_visible=activity.get_recording_to_review() is not None)
        dom.set_visible("rewind", is_visible=activity.can_rewind)
        _render_game_statistics(dom, activity.game, _find_rank(store, activity.autosave))


def get_main_button_id(activity: Activity) -> str:
    """After a daily's counted try, playing again is only practice, so Share comes first."""
    return "over-share" if activity.record.is_counted_daily else "again"


def describe_near_miss(game: Game) -> LocalizedText | str:
    """Name the smallest fruit that could have started a chain of neighbours up to a new biggest fruit."""
    rules, world = game.rules, game.world
    if not world.ids:
        return ""
    biggest_tier = max(world.tiers)
    if biggest_tier == rules.max_tier:
        goal = localize_text("over.pair")
    else:
        goal = get_fruit_name_with_article(rules, biggest_tier + 1)
    if world.tiers.count(biggest_tier) > 1:
        return localize_text("over.near_twins", goal=goal)
    start_tier = _find_chain_start_tier(world, world.tiers.index(biggest_tier))
    return localize_text("over.near", fruit=get_fruit_name_with_article(rules, start_tier), goal=goal)


def _describe_loss(activity: Activity, result: GameResult) -> list[LocalizedText]:
    """Return nothing if the player ended the game, or for a duel, whose verdict names who overflowed."""
    if result.end_reason is EndReason.TIME_UP:
        return [localize_text("over.time_up")]
    if result.end_reason is not EndReason.OVERFLOW or not activity.presentation.has_single_score:
        return []
    game = activity.game
    is_overfull = len(game.world.ids) > game.rules.overflow_parameters.max_fruit_count
    return [
        localize_text("over.too_many" if is_overfull else get_playfield_keys(game.geometry).overflow_result)
    ]


def _describe_medal(activity: Activity, result: GameResult) -> list[LocalizedText]:
    """Return the medal's name, and the points that were missing for the next one."""
    medal, medal_scores = result.medal, activity.game.rules.medal_scores
    sentences = [get_medal_name(medal)] * bool(medal)
    if activity.can_win_medal and medal < len(medal_scores):
        points = medal_scores[medal] - result.scores[0]
        sentences.append(localize_text("medal.short", points=points, medal=get_medal_name(medal + 1)))
    return sentences


def _find_rank(store: RecordStore, autosave: Autosave) -> int:
    """Return the game's rank in its top ten, or 0 if it is not listed."""
    entries = read_top_ten(store, autosave.slot.get_leaderboard_id(autosave.game.rules))
    return next(
        (rank for rank, entry in enumerate(entries, 1) if entry.game_id == autosave.record.game_id), 0
    )


def _render_game_statistics(dom: DomCommandBuffer, game: Game, rank: int) -> None:
    dom.set_text("final", game.score)
    dom.set_attribute("biggest", "data-art", game.rules.fruit_names[game.biggest_tier])
    dom.set_aria_label(
        "biggest", localize_text("over.biggest", fruit=get_fruit_name(game.rules, game.biggest_tier))
    )
    dom.set_visible("chain-box", is_visible=game.longest_chain > 1)
    dom.set_text("chain", game.longest_chain)
    dom.set_visible("rank-box", is_visible=rank > 0)
    dom.set_text("rank", localize_text("over.rank", place=rank))
    dom.set_text("near-miss", describe_near_miss(game))


def _find_chain_start_tier(world: PhysicsWorld, index: int) -> int:
    """Return the lowest tier reachable from the fruit at `index`, by steps to a neighbour one tier lower."""
    position, tier = (world.xs[index], world.ys[index]), world.tiers[index]
    neighbours = (
        other
        for other, other_tier in enumerate(world.tiers)
        if other_tier == tier - 1
        and dist(position, (world.xs[other], world.ys[other]))
        < world.radii[index] + world.radii[other] + _MAX_NEIGHBOUR_GAP
    )
    return min((_find_chain_start_tier(world, neighbour) for neighbour in neighbours), default=tier)
