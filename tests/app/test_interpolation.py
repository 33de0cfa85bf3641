"""The pictures that the app draws at refresh rates from 60 to 144 Hz, and those that it skips.

Covers a fall, merges, marks on fruit, effects, the bird, ghosts, replays, pausing and a creeping pile.
"""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from game.replay.recording import create_recording
from tests.rendering.test_scene import draw_frame
from tests.support.app_driver import OVERFLOWING_PILE, AppDriver, NullCanvas, create_link
from tests.support.game_helpers import finish_game
from tests.support.pointer_driver import PointerDriver

HIGH_RATES = [90, 120, 144]


class RecordingCanvas(NullCanvas):
    """Keeps the sprites and the piles, the player's first, of the last picture."""

    draw_count = 0

    def draw_scene(self, scene, opponent=None):
        self.draw_count += 1
        self.sprites = draw_frame(scene)
        self.piles = [interpolator.update_pile() for interpolator in scene.interpolators]

    def get_centres(self, *kinds):
        """Return the centre of each sprite whose key is, or starts with, one of `kinds`."""
        return [
            (rect[0] + rect[2] / 2, rect[1] + rect[3] / 2)
            for key, rect in self.sprites
            if (key if isinstance(key, str) else key[0]) in kinds
        ]


def iter_frames(tab, hz, frame_count, jitter_ms=0):
    """Run up to `frame_count` frames at `hz`, and yield the canvas after each."""
    rng, offset_ms = Random(1), 0
    for _ in range(frame_count):
        if not tab.is_frame_requested:
            return
        previous_offset_ms, offset_ms = offset_ms, rng.uniform(-jitter_ms, jitter_ms)
        yield tab.run_frame(1000 / hz + offset_ms - previous_offset_ms).canvas


def run_frames(tab, hz, frame_count=3000):
    list(iter_frames(tab, hz, frame_count))
    return tab


def open_tab(hz, url="?seed=4&test"):
    return run_frames(AppDriver(url=url, canvas=RecordingCanvas()), hz, 60)


def assert_even_fall(ys):
    """Assert that each step is downwards, and differs from the last by at most one tick's acceleration."""
    steps = [before - after for before, after in pairwise(ys)]
    assert min(steps) > 0
    assert all(-1e-3 < after - before < 0.6 for before, after in pairwise(steps))


@pytest.fixture(scope="module")
def replay_link():
    tab = AppDriver(url="?seed=4").drop_fruit().run_until_idle().drop_fruit(3)
    return create_link(create_recording(finish_game(tab).game))


@pytest.mark.parametrize(("hz", "jitter_ms"), [(60, 0), (60, 1.5), (90, 0), (120, 0), (144, 0)])
def test_every_frame_of_a_fall_is_evenly_spaced(hz, jitter_ms):
    tab = open_tab(hz).drop_fruit()
    ys = [-canvas.get_centres("body")[0][1] for canvas in iter_frames(tab, hz, hz // 2, jitter_ms)]
    assert_even_fall(ys)


@pytest.mark.parametrize("hz", HIGH_RATES)
def test_ghost_falls_evenly_and_then_stays_still_while_the_player_aims(hz, replay_link):
    tab = run_frames(open_tab(hz, replay_link).press_button("Race"), hz).drop_fruit()
    assert_even_fall([canvas.piles[1].ys[0] for canvas in iter_frames(tab, hz, hz // 2)])
    run_frames(tab, hz).send_message("key", "ArrowLeft", "", True, False, "")
    assert len({canvas.piles[1].ys[0] for canvas in iter_frames(tab, hz, 20)}) == 1


@pytest.mark.parametrize("speed", ["1x", "4x"])
def test_replay_moves_the_fruit_and_the_aim_in_every_frame(speed, replay_link):
    tab = run_frames(AppDriver(url=replay_link, canvas=RecordingCanvas()).press_button(speed), 120, 2)
    frames = [
        (canvas.piles[0].ys[0], canvas.get_centres("halo")[0][0]) for canvas in iter_frames(tab, 120, 10)
    ]
    assert [len(set(values)) for values in zip(*frames, strict=True)] == [10, 10]


def test_refresh_rate_does_not_change_the_game():
    snapshots = []
    for hz in (60, *HIGH_RATES):
        tab = open_tab(hz)
        for _ in range(9):
            run_frames(tab.drop_fruit(), hz)
        snapshots.append(tab.game.create_snapshot())
    assert snapshots[0].score > 0
    assert snapshots[1:] == snapshots[:1] * 3


def test_pointer_aim_is_drawn_exactly_in_the_next_frame_during_a_fall():
    tab = run_frames(open_tab(120).drop_fruit(), 120, 4)
    mouse = PointerDriver(tab, "mouse")
    for x in range(100, 300, 40):
        mouse.move_to(x)
        assert run_frames(tab, 120, 1).canvas.get_centres("halo")[0][0] == pytest.approx(x + 14)


@pytest.mark.parametrize("hz", HIGH_RATES)
def test_merge_effects_move_in_every_frame_and_no_fruit_jumps(hz):
    fruit = [{"tier": 1, "x": x, "y": 24, "vx": vx} for x, vx in ((180, 150), (240, -150))]
    tab = open_tab(hz).stage_fruit([*fruit, {"tier": 4, "x": 380, "y": 500}])
    positions, pictures = [], []
    for canvas in iter_frames(tab, hz, hz // 2):
        pile = canvas.piles[0]
        positions.append(dict(zip(pile.ids, zip(pile.xs, pile.ys, strict=True), strict=True)))
        if tab.game.score:
            pictures.append([canvas.get_centres(kind) for kind in ("droplet", "+")])
    for before, after in pairwise(positions):
        assert all(dist(before[key], after[key]) < 1000 / hz for key in before.keys() & after.keys())
    assert_even_fall([frame[3][1] for frame in positions[hz // 10 :]])
    assert len(pictures) > 20
    for before, after in pairwise(pictures[:20]):
        assert before[0] != after[0]
        assert before[1] != after[1]


def test_bird_and_held_fruit_animate_in_every_frame_after_a_drop():
    tab = open_tab(120).drop_fruit()
    frames = [
        [rect for key, rect in canvas.sprites if key[0] == "fruit" or key == ("bird", "wing")]
        for canvas in iter_frames(tab, 120, 20)
    ]
    for before, after in pairwise(frames):
        assert before[-1] != after[-1]  # the front wing
        assert before[-2] != after[-2]  # the held fruit


def test_twin_ring_and_tier_number_stay_on_a_falling_fruit():
    tab = open_tab(144)
    tab.stage_fruit([{"tier": tab.game.current_tier, "x": 60, "y": 400, "vy": -200}])
    tab.scene.shows_tier_numbers, number_offsets = True, set()
    for canvas in iter_frames(tab, 144, 20):
        centre = canvas.get_centres("fruit")[0]
        assert canvas.get_centres("twin") == [pytest.approx(centre)]
        number_offsets.add(round(canvas.get_centres("number")[0][1] - centre[1], 6))
    assert len(number_offsets) == 1


def test_warning_ring_stays_on_its_fruit():
    tab, ring_count = open_tab(144).stage_fruit(OVERFLOWING_PILE), 0
    for canvas in iter_frames(tab, 144, 200):
        for centre in canvas.get_centres("ring"):
            ring_count += 1
            assert pytest.approx(centre) in canvas.get_centres("body")
    assert ring_count > 20


@pytest.mark.parametrize("frame_count", [20, 21, 3000], ids=["paused", "paused a frame later", "at rest"])
def test_last_picture_is_the_exact_state(frame_count):
    tab = run_frames(open_tab(144).drop_fruit(), 144, frame_count)
    if not tab.game.is_at_rest:
        run_frames(tab.hide_tab(), 144)
    pile, world = tab.canvas.piles[0], tab.game.world
    assert not tab.is_frame_requested
    assert (pile.xs, pile.ys, pile.angles) == (world.xs, world.ys, world.angles)


@pytest.mark.parametrize("hz", [60, 120])
def test_creeping_pile_is_drawn_only_when_it_has_moved_by_a_pixel(hz):
    tab = open_tab(hz).stage_fruit([{"tier": 5, "x": 100, "y": 56, "vx": 30}])
    draw_counts = [tab.canvas.draw_count]
    for canvas in iter_frames(tab, hz, 3000):
        pile, world = canvas.piles[0], tab.game.world
        is_skipped = canvas.draw_count == draw_counts[-1]
        draw_counts.append(canvas.draw_count)
        assert not is_skipped or dist((pile.xs[0], pile.ys[0]), (world.xs[0], world.ys[0])) < 1
    assert 2 < draw_counts[-1] - draw_counts[0] < 0.7 * len(draw_counts)
