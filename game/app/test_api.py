"""The test hooks `window.melonDrop.state()` and `stage()`."""

from game.rules.game_config import Level
from game.simulation.game import Game
from game.simulation.snapshot import create_initial_snapshot
from game.storage.saved_game import SavedGame
from game.storage.slots import SLOTS, generate_id
from game.ui.session import Session
from game.ui.urls import format_fragment_link, format_share_link
from game.ui.user_interface import UserInterface


def describe_state(ui: UserInterface, streak_length: int, base_url: str) -> dict[str, object]:
    activity = ui.session.activity
    game, ghost_game = activity.game, activity.player.scene.ghost_game
    turn = activity.get_turn_status()
    return {
        "screen": ui.session.screen,
        "mode": game.rules.mode,
        "drops": game.drop_count,
        "practice": activity.autosave is not None and activity.record.is_practice,
        "streak": streak_length,
        "ghost": ghost_game and {"score": ghost_game.score, "drops": ghost_game.drop_count},
        "tick": game.tick,
        "score": game.score,
        "best": activity.get_best_score(),
        "aimX": game.aim_x,
        "held": None if game.cooldown_ticks else game.current_tier,
        "next": game.next_tier,
        "queue": list(game.upcoming_tiers),
        "pocket": game.pocket_tier,
        **({"turn": turn.player_index, "scores": list(turn.scores)} if turn else {}),
        "bowl": game.geometry.describe_dimensions(),
        "fruit": _describe_fruit(game),
        "opponent": _describe_opponent(activity.opponent_view.scene.game) if activity.opponent_view else None,
        "replayUrl": _format_replay_url(ui, base_url),
        "puzzle": None,
        "review": None,
        **activity.get_test_state(),
    }


def _format_replay_url(ui: UserInterface, base_url: str) -> str | None:
    activity = ui.session.activity
    if activity.is_finished and (shared := activity.get_shared_fragment()):
        return format_fragment_link(shared[0], base_url)
    recording = activity.get_recording() if activity.game.is_over else None
    return format_share_link(ui.share_dialog.apply_player_name(recording), base_url) if recording else None


def _describe_fruit(game: Game) -> list[dict[str, float]]:
    world = game.world
    return [
        {"tier": world.tiers[index], "x": world.xs[index], "y": world.ys[index]}
        for _, index in sorted(world.index_by_id.items())
    ]


def _describe_opponent(game: Game) -> dict[str, object]:
    return {"score": game.score, "drops": game.drop_count, "fruit": _describe_fruit(game)}


def stage_pile(session: Session, level: Level) -> None:
    """Continue the displayed game with the fruit of `level`, in a store that is never persisted."""
    autosave = session.autosave
    assert autosave
    store = session.store.copy_to_memory()
    for slot in SLOTS.values():  # so that no later game in this store prompts about replacing one
        store.remove_record(slot.save_key)
    activity = session.replace_game(autosave.slot, _replace_pile(autosave.create_save(), level), store)
    activity.autosave.claim_slot()
    activity.game.snapshot_history = autosave.game.snapshot_history


def _replace_pile(saved: SavedGame, level: Level) -> SavedGame:
    record = saved.record._replace(config=saved.record.config._replace(level=level))
    previous, staged = saved.snapshot, create_initial_snapshot(record.config)._replace(is_at_rest=False)
    if previous.is_over:  # no move may follow the one that finished it, so only its score carries over
        snapshot = staged._replace(score=previous.score, second_player_score=previous.second_player_score)
        return SavedGame(record._replace(game_id=generate_id()), snapshot)
    snapshot = previous._replace(config=record.config, fruit=staged.fruit, is_at_rest=False)
    return saved._replace(record=record._replace(inherited_drop_count=0), snapshot=snapshot)
