"""Collects the notes of a clip, with times from its start."""

from game.audio.arranger import arrange_cadence
from game.audio.instruments import Note
from game.simulation.game import Game
from game.ui.feedback.audio_manager import arrange_game_bar


class Soundtrack:
    def __init__(self) -> None:
        self.music_notes: list[Note] = []
        self.effect_notes: list[Note] = []
        self._bar_index = 0
        self._next_bar_seconds: float | None = 0  # None once the music has ended

    def extend_music(self, game: Game, time_seconds: float) -> None:
        """Add the bar that is due at `time_seconds`, if one is, in the style that `game` requires."""
        if self._next_bar_seconds is not None and time_seconds >= self._next_bar_seconds:
            bar = arrange_game_bar(game, self._bar_index)
            self.music_notes += _delay_notes(bar.notes, self._next_bar_seconds)
            self._bar_index += 1
            self._next_bar_seconds += bar.duration_seconds

    def end_music(self, time_seconds: float) -> None:
        """Replace the remainder of the current bar with the final cadence."""
        self.music_notes = [note for note in self.music_notes if note.start_seconds < time_seconds]
        self.music_notes += _delay_notes(arrange_cadence(), time_seconds)
        self._next_bar_seconds = None

    def add_effect(self, notes: list[Note], time_seconds: float) -> None:
        self.effect_notes += _delay_notes(notes, time_seconds)


def _delay_notes(notes: list[Note], delay_seconds: float) -> list[Note]:
    return [note._replace(start_seconds=note.start_seconds + delay_seconds) for note in notes]
