"""Sound effects and music rendered offline: pitch, loudness, clipping, clicks and silence."""

from itertools import pairwise
from operator import sub

import pytest

from game.audio.arranger import RELAXED_STYLE, TENSE_STYLE, Bar, arrange_bar, arrange_cadence
from game.audio.instruments import INSTRUMENTS, Note
from game.audio.sound_effects import get_event_notes, get_fanfare_notes
from game.progress.milestones import Milestone
from game.simulation.events import (
    DangerChanged,
    DropRefused,
    FruitDropped,
    FruitLanded,
    FruitMerged,
    GameEnded,
)
from tests.support.offline_audio import SAMPLE_RATE, OfflineAudioRenderer, compute_decibels, compute_peak


@pytest.fixture(scope="module")
def renderer(browser):
    with browser.new_page() as page:
        yield OfflineAudioRenderer(page)


@pytest.fixture
def render_events(renderer):
    return lambda *events: renderer.render_effect(
        [note for event in events for note in get_event_notes(event)]
    )


def create_merge_event(tier, chain_length=1):
    return FruitMerged(tier, 1, 0, 0, (), 1, chain_length, is_first_watermelon=False)


def measure_pitch(samples, start_seconds=0.25, end_seconds=0.5):
    """Return the frequency in Hz from rising zero crossings. The default window skips the attack."""
    window = samples[int(start_seconds * SAMPLE_RATE) : int(end_seconds * SAMPLE_RATE)]
    crossings = [
        index for index, (previous, current) in enumerate(pairwise(window)) if previous < 0 <= current
    ]
    return SAMPLE_RATE * (len(crossings) - 1) / (crossings[-1] - crossings[0])


def test_merge_pitch_follows_pentatonic_scale_from_middle_c_by_tier(render_events):
    scale = [262, 294, 330, 392, 440, 523, 587, 659, 784, 880]
    assert [measure_pitch(render_events(create_merge_event(tier))) for tier in range(10)] == pytest.approx(
        scale, rel=0.01
    )


def test_merge_pitch_rises_with_chain_length(render_events):
    pitches = [
        measure_pitch(render_events(create_merge_event(2, chain_length))) for chain_length in range(1, 6)
    ]
    assert all(higher > 1.1 * lower for lower, higher in pairwise(pitches))


def test_landing_volume_rises_with_speed_and_pitch_falls_with_tier(render_events):
    gentle, soft, firm, hard = (
        compute_peak(render_events(FruitLanded(1, 2, speed))) for speed in (50, 300, 700, 1300)
    )
    assert gentle < 0.0001 < 0.03 < soft < firm / 1.5 < hard / 2.25
    assert measure_pitch(render_events(FruitLanded(1, 4, 900)), 0.05, 0.15) < 0.8 * measure_pitch(
        render_events(FruitLanded(1, 0, 900)), 0.05, 0.15
    )


def test_game_over_sound_falls_in_pitch(render_events):
    samples = render_events(GameEnded(0))
    assert measure_pitch(samples, 0.1, 0.25) > 1.9 * measure_pitch(samples, 1.75, 1.9)


@pytest.mark.parametrize(
    "event",
    [
        FruitDropped(1, 0),
        DropRefused(9),
        FruitLanded(1, 4, 1300),
        create_merge_event(0),
        create_merge_event(9, 4),
        DangerChanged(True),
        GameEnded(0),
    ],
    ids=["drop", "refusal", "landing", "merge", "big chain", "danger", "end"],
)
def test_sound_effect_is_audible_and_starts_and_ends_silent(render_events, event):
    samples = render_events(event)
    assert 0.04 < compute_peak(samples) < 0.6
    assert compute_peak(samples[:3]) < 0.01
    assert compute_peak(samples[-200:]) < 0.001


@pytest.mark.parametrize("milestone", Milestone)
def test_fanfare_is_louder_than_merge_and_decays_to_silence(renderer, milestone):
    merge_notes = get_event_notes(create_merge_event(9))
    samples = renderer.render_effect(merge_notes + get_fanfare_notes(milestone), seconds=3.2)
    assert compute_decibels(samples) > compute_decibels(renderer.render_effect(merge_notes, seconds=3.2)) + 3
    assert compute_peak(samples[-200:]) < 0.001 < compute_peak(samples) < 0.85


def test_simultaneous_sound_effects_do_not_clip(renderer):
    events = [
        *(create_merge_event(tier, chain_length) for tier in range(10) for chain_length in (1, 2)),
        *[FruitLanded(1, 0, 2000)] * 5,
    ]
    notes = [
        note for event in (*events, DangerChanged(True), GameEnded(0)) for note in get_event_notes(event)
    ]
    notes += [note for milestone in Milestone for note in get_fanfare_notes(milestone)]
    assert 0.6 < compute_peak(renderer.render_effect(notes)) < 0.95


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_instrument_does_not_click_at_start_or_end(renderer, name):
    end_index = round(INSTRUMENTS[name].duration_seconds * SAMPLE_RATE)
    samples = renderer.render_effect(
        [Note(name, 60, 0, 0.3)], seconds=INSTRUMENTS[name].duration_seconds + 0.1
    )
    assert compute_peak(samples[:4]) < 0.03 * compute_peak(samples)
    assert compute_peak(samples[end_index - 40 :]) < 0.003 * compute_peak(samples)


@pytest.mark.parametrize(
    ("first_bar", "style", "fullness"),
    [(6, RELAXED_STYLE, 0), (14, RELAXED_STYLE, 1), (38, TENSE_STYLE, 1)],
    ids=["empty", "full", "tense"],
)
def test_music_has_moderate_level_no_gaps_and_ends_silent(renderer, first_bar, style, fullness):
    bars = [arrange_bar(bar_index, style, fullness) for bar_index in range(first_bar, first_bar + 4)]
    samples = renderer.render_music([*bars, Bar(1.2, arrange_cadence())])
    bar_samples = samples[: int(sum(bar.duration_seconds for bar in bars) * SAMPLE_RATE)]
    assert -27 < compute_decibels(bar_samples) < -18
    assert compute_peak(samples) < 0.65  # the limiter starts to distort at 0.6
    window_starts = range(0, len(bar_samples) - SAMPLE_RATE, SAMPLE_RATE // 2)
    assert min(compute_peak(bar_samples[index : index + SAMPLE_RATE]) for index in window_starts) > 0.02
    assert compute_peak(samples[-200:]) < 0.001


def test_music_does_not_click_at_bar_boundaries(renderer):
    # A fullness of 0 omits the percussion, which would mask a click.
    samples = renderer.render_music([arrange_bar(bar_index, RELAXED_STYLE, 0) for bar_index in range(8, 12)])
    differences = list(map(sub, samples[1:], samples, strict=False))
    assert compute_peak(list(map(sub, differences[1:], differences, strict=False))) < 0.01
