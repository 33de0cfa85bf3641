"""The sound effect and vibration pattern for each game event, and the fanfare for each milestone."""

from itertools import pairwise

import pytest

from game.audio.instruments import INSTRUMENTS
from game.audio.sound_effects import get_event_notes, get_fanfare_notes
from game.progress.milestones import Milestone
from game.simulation.events import (
    BumperHit,
    CooldownEnded,
    DangerChanged,
    DropRefused,
    FruitDropped,
    FruitLanded,
    FruitMerged,
    GameEnded,
    PileSettled,
)
from game.ui.feedback.haptics import get_vibration_pattern


def create_merge_event(tier=0, chain_length=1, merged_fruit_id=1, is_first_watermelon=False):
    return FruitMerged(tier, merged_fruit_id, 0, 0, (), 1, chain_length, is_first_watermelon)


def test_every_event_note_is_within_pitch_gain_and_duration_limits():
    events = [
        FruitDropped(1, 0),
        DropRefused(20),
        DangerChanged(True),
        GameEnded(0),
        *(BumperHit(index, 9000) for index in range(30)),
        *(FruitLanded(1, tier, 9000) for tier in range(5)),
    ]
    events += [create_merge_event(tier, chain_length) for tier in range(11) for chain_length in range(1, 12)]
    for event in events:
        assert get_event_notes(event)
        for note in get_event_notes(event):
            assert 40 < note.pitch < 107  # 80 to 4,000 Hz
            assert 0 < note.gain <= 0.4
            assert 0 < note.start_seconds + INSTRUMENTS[note.instrument].duration_seconds <= 2


@pytest.mark.parametrize(
    "merges",
    [
        [create_merge_event(tier=tier) for tier in range(11)],
        [create_merge_event(chain_length=length) for length in range(1, 9)],
    ],
)
def test_chime_pitch_rises_with_tier_and_chain_length(merges):
    assert all(get_event_notes(a)[0].pitch < get_event_notes(b)[0].pitch for a, b in pairwise(merges))


def test_landing_gain_increases_with_speed():
    assert get_event_notes(FruitLanded(1, 0, 300))[0].gain < get_event_notes(FruitLanded(1, 0, 1200))[0].gain


def test_bumper_pitch_depends_on_the_obstacle_and_gain_on_the_speed():
    (soft_note,), (hard_note,) = get_event_notes(BumperHit(0, 100)), get_event_notes(BumperHit(1, 900))
    assert soft_note.pitch != hard_note.pitch
    assert 0 < soft_note.gain < hard_note.gain


def test_every_chime_is_in_c_major_pentatonic():
    notes = [
        note
        for tier in range(11)
        for chain_length in range(1, 12)
        for note in get_event_notes(create_merge_event(tier, chain_length))
    ]
    assert {note.pitch % 12 for note in notes if note.instrument == "chime"} == {0, 2, 4, 7, 9}


def test_fanfares_are_distinct_and_longer_for_larger_fruit():
    assert len({tuple(get_fanfare_notes(milestone)) for milestone in Milestone}) == len(Milestone)
    ascending_milestones = Milestone.MELON, Milestone.WATERMELON, Milestone.TWO_WATERMELONS
    durations_seconds = [
        max(note.start_seconds for note in get_fanfare_notes(milestone)) for milestone in ascending_milestones
    ]
    assert 0.5 < durations_seconds[0] < durations_seconds[1] < durations_seconds[2] < 2.5


@pytest.mark.parametrize(
    "event", [CooldownEnded(0), PileSettled(1), DangerChanged(False), FruitLanded(1, 0, 50)], ids=repr
)
def test_silent_event_has_no_notes_or_vibration(event):
    assert get_event_notes(event) == get_vibration_pattern(event) == []


def test_vibration_duration_increases_with_merge_tier_and_first_watermelon():
    assert (
        0
        < sum(get_vibration_pattern(create_merge_event(0)))
        < sum(get_vibration_pattern(create_merge_event(9)))
        < sum(get_vibration_pattern(create_merge_event(9, is_first_watermelon=True)))
    )
