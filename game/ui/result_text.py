"""Messages that describe a game's record, scores and result in any mode."""

from collections.abc import Sequence

from game.rules.game_record import GameRecord
from game.rules.game_result import GhostIdentity
from game.storage.saved_game import SavedGame
from game.storage.slots import Slot
from game.ui.i18n import LocalizedText, localize_date, localize_text


def get_medal_name(medal: int) -> LocalizedText:
    return localize_text(f"medal.{medal}")


def get_difficulty_name(record: GameRecord) -> LocalizedText:
    return localize_text(f"duel.level.{record.ai_difficulty}")


def get_mode_title(record: GameRecord) -> LocalizedText:
    if record.ai_difficulty:
        return localize_text("title.duel", level=get_difficulty_name(record))
    return localize_text(f"slot.{record.config.rules.mode}")


def append_player_name(title: LocalizedText, player_name: str) -> LocalizedText:
    """The name comes last, so that it is the part that a narrow screen truncates."""
    if not player_name:
        return title
    return localize_text("title.named", title=title, name=isolate_player_name(player_name))


def describe_target(record: GameRecord) -> LocalizedText | int | None:
    """Return a challenge's `target_score`, with `target_name` if there is one."""
    if not record.target_name:
        return record.target_score
    name = isolate_player_name(record.target_name)
    return localize_text("over.named_target", name=name, score=record.target_score)


def get_message_values(record: GameRecord) -> dict[str, object]:
    """Return the values for the placeholders of any message that a slot names."""
    return {
        "mode": localize_text(f"slot.{record.config.rules.mode}"),
        "seed": str(record.config.seed),
        "target": record.target_score,
        "day": record.daily_date and localize_date(record.daily_date),
    }


def format_scores(scores: Sequence[int]) -> LocalizedText | int:
    """Return one score, or both of a duel's, which is never described by their sum."""
    return scores[0] if len(scores) == 1 else localize_text("duel.scores", first=scores[0], second=scores[1])


def describe_save(slot: Slot, saved: SavedGame) -> LocalizedText:
    return localize_text(
        "import.game", game=localize_text(f"slot.{slot.name}"), score=format_scores(saved.snapshot.scores)
    )


def isolate_player_name(player_name: str) -> str:
    """Wrap `player_name` in FSI and PDI, so that a right-to-left name cannot reorder adjacent text."""
    return player_name and f"\u2068{player_name}\u2069"


def describe_ghost_player(identity: GhostIdentity) -> LocalizedText | str:
    """Return the ghost's player as it is written inside a sentence, or "" for an unnamed person."""
    if identity.is_computer:
        return localize_text("race.the_computer")
    return isolate_player_name(identity.player_name)


def get_ghost_label(identity: GhostIdentity) -> LocalizedText | str:
    if identity.is_computer:
        return localize_text("duel.computer")
    return isolate_player_name(identity.player_name) or localize_text("race.ghost")


def describe_lead(lead_points: int) -> LocalizedText:
    """`lead_points` is the player's score minus the ghost's."""
    if lead_points == 0:
        return localize_text("race.level")
    return localize_text("race.ahead" if lead_points > 0 else "race.behind", points=abs(lead_points))


def describe_progress(scores: Sequence[int]) -> LocalizedText:
    return localize_text("menu.in_progress", score=format_scores(scores))
