"""The sound effects of Versus: attacks, broken stones, the opponent's bowl and a victory."""

from game.audio.instruments import Note
from game.audio.sound_effects import get_event_notes, get_scale_pitch, parse_phrase
from game.features.versus.attack_effects import CANCEL_TICKS, FLIGHT_TICKS, STAGGER_TICKS
from game.features.versus.round import AttackLaunched
from game.rules.parameters import TICKS_PER_SECOND
from game.simulation.events import Event, FruitMerged, GameEnded

CRUMBLE_NOTES = [Note("crunch", 50, 0, 0.2), Note("crunch", 57, 0.06, 0.12)]
VICTORY_NOTES = [
    *parse_phrase("horn", 0, 0.1, 0.17, "..Gceg..e.g.^"),
    *parse_phrase("horn", 0, 0.1, 0.12, "..EGce..c.d.e"),
    *parse_phrase("bass", -1, 0.1, 0.22, "..C..C....G.C"),
    *parse_phrase("chime", 1, 0.05, 0.08, "........................cdega^"),
]
_MAX_IMPACT_COUNT = 4
_COMPUTER_GAIN = 0.35


def get_attack_notes(attack: AttackLaunched) -> list[Note]:
    """Each impact coincides with its projectile's. An attack on player 0 is lower than one by player 0."""
    notes = [
        Note("kalimba", get_scale_pitch(10 + index), _get_impact_seconds(CANCEL_TICKS, index), 0.16)
        for index in range(min(attack.cancelled_count, _MAX_IMPACT_COUNT))
    ]
    if attack.sent_count:
        pitch = 55 if attack.player_index else 67
        notes.append(Note("whoosh", pitch + 12, 0.04, 0.16))
        notes += [
            Note("wood", pitch, _get_impact_seconds(FLIGHT_TICKS, index), 0.2)
            for index in range(min(attack.sent_count, _MAX_IMPACT_COUNT))
        ]
    return notes


def get_opponent_notes(event: Event, *, is_computer: bool) -> list[Note]:
    """Return the sound of an event in player 1's bowl. Only a computer's merges are audible, and softly."""
    if not is_computer:
        return [] if isinstance(event, GameEnded) else get_event_notes(event)
    notes = get_event_notes(event)[:1] if isinstance(event, FruitMerged) else []
    return [note._replace(gain=note.gain * _COMPUTER_GAIN) for note in notes]


def _get_impact_seconds(flight_ticks: int, projectile_index: int) -> float:
    return (flight_ticks + STAGGER_TICKS * projectile_index) / TICKS_PER_SECOND
