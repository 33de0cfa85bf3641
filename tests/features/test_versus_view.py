"""The display of a Versus round: the placement of both bowls, attacks, warnings, sounds and the finish."""

import pygame
import pytest

from game.features.versus.attack_effects import CANCEL_TICKS, FLIGHT_TICKS, STAGGER_TICKS
from game.features.versus.attack_warning import COUNTDOWN_TICKS
from game.features.versus.round import VersusRound
from game.features.versus.rules import MatchConfig, Variant
from game.features.versus.view import VersusViewActivity
from game.physics.world import BodyState
from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS
from game.simulation.match import Controller
from game.ui.activities.base import Screen
from tests.rendering.pixels import open_canvas, read_pixels
from tests.support.app_driver import DEFAULT_VIEW, AppDriver


class IdleController(Controller):
    def update_game(self, game): ...


class ViewOnlyActivity(VersusViewActivity):
    def get_screen(self, *, has_open_dialog):
        return Screen.OVER if self.is_finished else Screen.PLAYING

    def get_url(self):
        return ""

    def get_title(self):
        return ""


def open_round(ai_difficulty=0, canvas=None, **view):
    tab = AppDriver(canvas=canvas)
    versus_round = VersusRound(MatchConfig(Variant.ATTACK, 1, ai_difficulty), 0)
    activity = ViewOnlyActivity(tab.app.ui, versus_round, [IdleController(), IdleController()])
    tab.session.set_activity(activity)
    tab.send_message("view", DEFAULT_VIEW | {"accelerated": False, "seeThrough": False} | view)
    return tab, activity


def add_fruit(game, tier, x, y):
    game.pile.drop_fruit(tier, BodyState(x, y, 0, 0), game.tick)
    game.is_at_rest = False


def merge_large_pair(tab, game):
    """Run ticks until a new pair of tier 7 has merged in `game`."""
    radius, score = game.rules.radii[7], game.score
    for x in (221 - radius, 219 + radius):
        add_fruit(game, 7, x, radius)
    for _ in range(30):
        tab.run_ticks(1)
        if game.score > score:
            return
    raise AssertionError("The pair of tier 7 did not merge within 30 ticks")


def overflow_bowl(tab, activity, player_index):
    game = activity.round.games[player_index]
    y = 0
    for tier in (10, 9, 8, 7, 6, 5):
        add_fruit(game, tier, 220, y + game.rules.radii[tier])
        y += 2 * game.rules.radii[tier]
    for _ in range(3000):
        if activity.is_finished:
            return
        tab.run_ticks(1)
    raise AssertionError(f"The bowl of player {player_index} did not overflow within 3000 ticks")


def get_played_instruments(tab):
    return {note[0] for _, notes in tab.get_commands("playNotes") for note in notes}


def get_pixel(canvas, activity, player_index, x, y):
    """Return the color at (`x`, `y`) in the coordinates of that player's bowl."""
    if player_index:
        x, y = activity.opponent_view.convert_to_player_bowl(x, y)
    surface, scale = read_pixels(canvas), canvas._scale
    return surface.get_at(
        (round((x + WALL_THICKNESS) * scale), round(surface.height - (y + BASE_HEIGHT) * scale))
    )


@pytest.fixture
def canvas():
    with open_canvas() as canvas:
        yield canvas


@pytest.mark.parametrize(
    ("ai_difficulty", "view", "expected_layout"),
    [
        (0, {"portrait": True, "tall": True}, "equal"),
        (1, {}, "equal"),
        (1, {"portrait": True}, "beside"),
        (1, {"portrait": True, "tall": True}, "above"),
    ],
)
def test_opponents_fruit_and_bowl_are_drawn_at_its_placement(canvas, ai_difficulty, view, expected_layout):
    tab, activity = open_round(ai_difficulty, canvas, **view)
    assert tab.dom["root"].attributes["data-opponent"] == expected_layout
    add_fruit(activity.round.games[1], 10, 220, 112)
    tab.run_ticks(2)
    assert get_pixel(canvas, activity, 1, 220, 190).b < 150 < get_pixel(canvas, activity, 0, 220, 190).b
    first_base, second_base = (get_pixel(canvas, activity, index, 220, -12) for index in range(2))
    assert second_base.b < 170 > first_base.b  # the background's blue is 207
    assert (canvas._second_batch.atlas is canvas._batch.atlas) == (expected_layout == "equal")


def test_shared_picture_has_two_equal_bowls_even_if_the_opponents_is_displayed_small(canvas):
    tab, activity = open_round(1, canvas, portrait=True, tall=True)
    tab.run_ticks(1).send_message("redraw", 780)
    (width, height), (scene_width, scene_height) = canvas.window.size, get_scene_size(activity.game.rules)
    assert width >= 780
    assert width / height == pytest.approx(2 * scene_width / scene_height, rel=0.03)


def test_stones_appear_in_the_warning_after_their_flight_and_disappear_when_a_cancel_hits():
    tab, activity = open_round()
    warnings = activity._warnings[0]
    merge_large_pair(tab, activity.round.games[1])
    stone_count = len(activity.round.pending_stones[0])
    assert warnings.displayed_stone_count == 0 < stone_count
    assert "whoosh" in get_played_instruments(tab)
    tab.run_ticks(FLIGHT_TICKS + STAGGER_TICKS * stone_count)
    assert warnings.displayed_stone_count == stone_count
    merge_large_pair(tab, activity.round.games[0])
    assert (warnings.displayed_stone_count, activity.round.pending_stones[0]) == (stone_count, [])
    tab.run_ticks(CANCEL_TICKS + STAGGER_TICKS * stone_count)
    assert warnings.displayed_stone_count == 0


def test_with_reduced_motion_the_warning_appears_at_once(canvas):
    tab, activity = open_round(0, canvas, reducedMotion=True)
    position = activity._warnings[1].get_icon_position(0)
    tab.run_ticks(1)
    empty_color = get_pixel(canvas, activity, 1, *position)
    merge_large_pair(tab, activity.game)
    assert activity._warnings[1].displayed_stone_count == len(activity.round.pending_stones[1]) > 0
    assert get_pixel(canvas, activity, 1, *position) != empty_color
    assert activity.opponent_view.scene.reduced_motion


def test_broken_stone_crumbles_with_its_own_sound():
    tab, activity = open_round()
    game = activity.round.games[1]
    add_fruit(game, len(game.rules.fruit_names), 221 - game.rules.radii[7], 2 * game.rules.radii[7] + 22)
    merge_large_pair(tab, game)
    assert "crunch" in get_played_instruments(tab)


def test_countdown_to_an_automatic_drop_redraws_a_canvas_on_which_nothing_else_moves(canvas):
    tab, activity = open_round(0, canvas)
    tab.run_ticks(activity.round.get_auto_drop_ticks(0) - COUNTDOWN_TICKS - 20)
    frames = []
    for tick_count in (0, 10, 30, 30):
        tab.run_ticks(tick_count)
        frames.append(pygame.image.tobytes(read_pixels(canvas), "RGB"))
    assert frames[0] == frames[1] != frames[2] != frames[3]


def test_music_is_tense_while_many_stones_are_pending_for_either_bowl():
    tab, activity = open_round()
    assert not activity.is_tense
    activity.round.pending_stones[1] += [1000] * 5
    relaxed_tab, _ = open_round()
    bars = [driver.send_message("action", "bar").get_commands("playBar")[-1] for driver in (tab, relaxed_tab)]
    assert bars[0] != bars[1]


@pytest.mark.parametrize(("loser_index", "has_fanfare"), [(0, False), (1, True)])
def test_winner_is_crowned_and_the_finish_ends_with_no_more_frames(loser_index, has_fanfare):
    tab, activity = open_round(ai_difficulty=1)
    overflow_bowl(tab, activity, loser_index)
    assert [player.scene.bird.has_crown for player in activity.players] == [
        loser_index == 1,
        loser_index == 0,
    ]
    assert activity.players[loser_index].scene.is_animating
    last_notes = [note for _, notes in tab.get_commands("playNotes")[-3:] for note in notes]
    assert any(note[0] == "horn" for note in last_notes) == has_fanfare
    assert not tab.run_ticks(400).is_frame_requested
