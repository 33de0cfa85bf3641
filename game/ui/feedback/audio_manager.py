"""Decides which music and sound effects play. It outlives a game, so the music continues into the next."""

from math import pi

from game.audio.arranger import (
    FEVER_STYLE,
    RELAXED_STYLE,
    TENSE_STYLE,
    Bar,
    MusicStyle,
    arrange_bar,
    arrange_cadence,
)
from game.audio.instruments import INSTRUMENTS, Note
from game.audio.melody import BARS_PER_SECTION
from game.simulation.game import Game
from game.storage.record_types import Settings
from game.ui.dom import DomCommandBuffer
from game.ui.preferences import Preferences

_VOLUME_EXPONENT = 1.5  # with a linear gain, the upper half of a slider would all sound alike
_FULL_PACKING_DENSITY = 0.72  # the fraction of the bowl that fruit covers when it is full to the line
# TENSE_STYLE plays when the pile is within this many pixels of the danger line. An overflow warning alone is
# too short a trigger: it can end before the next bar of music starts.
_TENSE_HEADROOM = 40
_SAMPLE_PITCHES = (67, 72, 76)


class AudioManager:
    def __init__(self, dom: DomCommandBuffer, preferences: Preferences) -> None:
        self._dom = dom
        self._preferences = preferences
        self._bar_index = 0

    def render_audio_state(self, *, is_paused: bool, is_finished: bool) -> None:
        settings = self._preferences.settings
        self._dom.render_component(_render_volumes, settings)
        self._dom.set_audio_paused(is_paused=is_paused)
        self._dom.set_music_enabled(
            is_enabled=_is_audible(settings, "music") and not (is_paused or is_finished)
        )

    def play_notes(self, channel: str, notes: list[Note]) -> None:
        if notes and _is_audible(self._preferences.settings, channel):
            self._dom.set_instruments(INSTRUMENTS)
            self._dom.play_notes(channel, notes)

    def prerender_next_bar(self, game: Game, *, is_tense: bool) -> None:
        """Have the page synthesise the bar that `play_next_bar` would send, if the music is audible."""
        if _is_audible(self._preferences.settings, "music"):
            self._dom.set_instruments(INSTRUMENTS)
            self._dom.prerender_notes(self._arrange_next_bar(game, is_tense=is_tense).notes)

    def play_next_bar(self, game: Game, *, is_tense: bool) -> None:
        """The page requests each bar shortly before it is due."""
        self._dom.set_instruments(INSTRUMENTS)
        self._dom.play_bar(self._arrange_next_bar(game, is_tense=is_tense))
        self._bar_index += 1

    def end_music(self) -> None:
        """Play the final cadence. The next game's music begins at the start of a section."""
        self._dom.set_music_enabled(is_enabled=False)
        self.play_notes("music", arrange_cadence())
        self._bar_index += -self._bar_index % BARS_PER_SECTION

    def change_volume(self, setting_name: str, percent: int) -> None:
        """Also play a sample at the new volume, because the game is silent under a dialog."""
        self._preferences.change_setting(setting_name, percent)
        self._dom.render_component(_render_volumes, self._preferences.settings)
        sample = [Note("marimba", pitch, 0.1 * index, 0.22) for index, pitch in enumerate(_SAMPLE_PITCHES)]
        self.play_notes(setting_name.removesuffix("_volume"), sample)

    def _arrange_next_bar(self, game: Game, *, is_tense: bool) -> Bar:
        return arrange_game_bar(game, self._bar_index, is_tense=is_tense)


def arrange_game_bar(game: Game, bar_index: int, *, is_tense: bool = False) -> Bar:
    style = TENSE_STYLE if is_tense else _choose_style(game)
    return arrange_bar(bar_index, style, _compute_fill_ratio(game))


def _compute_gain(settings: Settings, channel: str) -> float:
    percent = settings.music_volume if channel == "music" else settings.effects_volume
    gain: float = settings.sound * (percent / 100) ** _VOLUME_EXPONENT
    return gain


def _is_audible(settings: Settings, channel: str) -> bool:
    return _compute_gain(settings, channel) > 0


def _render_volumes(dom: DomCommandBuffer, settings: Settings) -> None:
    dom.set_aria_flag("mute", "aria-pressed", not settings.sound)
    dom.set_volumes({channel: _compute_gain(settings, channel) for channel in ("music", "effects")})


def _compute_fill_ratio(game: Game) -> float:
    area = pi * sum(radius * radius for radius in game.world.radii)
    return area / (_FULL_PACKING_DENSITY * game.geometry.area)


def is_in_danger(game: Game) -> bool:
    return bool(game.overflow_warnings) or game.pile.top_y > game.rules.danger_line_y - _TENSE_HEADROOM


def _choose_style(game: Game) -> MusicStyle:
    if game.is_fever_active:
        return FEVER_STYLE
    return TENSE_STYLE if is_in_danger(game) else RELAXED_STYLE
