"""The level editor's direct manipulation by pointer, keys and gamepad, its display, and its announcements."""

import pytest

from game.features.puzzles.puzzle import PuzzleFruit
from game.rules.arena import Obstacle, ObstacleKind
from game.ui.activities.raw_input import GamepadButton
from tests.support.editor_driver import EditorDriver

PLANK = Obstacle(ObstacleKind.PLANK, 170, 200, 60)


@pytest.fixture
def tab():
    return EditorDriver()


@pytest.mark.parametrize("kind", ObstacleKind)
def test_a_tap_places_the_chosen_obstacle_and_delete_removes_it(tab, kind):
    [obstacle] = tab.place_item(kind.name.title(), 150, 200).obstacles
    assert (obstacle[:3], tab.game.rules.arena.obstacles) == ((kind, 150, 200), (obstacle,))
    assert (tab.press_button("Delete").obstacles, tab.announcement) == ((), f"Deleted: {kind.name.title()}.")


def test_a_placed_fruit_is_stored_at_rest_and_displayed_falling(tab):
    assert tab.place_item("apple", 100, 300).puzzle.fruit == (PuzzleFruit(5, 100, 42),)
    assert tab.announcement == "Placed: apple, size 84, 100 across, 42 up."
    assert (tab.game.world.ys, round(tab.run_until_idle().game.world.ys[0])) == ([300], 42)
    assert not tab.is_frame_requested


def test_with_reduced_motion_a_placed_fruit_is_displayed_at_rest(tab):
    tab.send_action("setting", "motion", "reduced")
    assert tab.place_item("apple", 100, 300).game.world.ys == [42]


def test_fruit_falls_when_its_support_is_deleted(tab):
    tab.place_item("Plank", 170, 200).place_item("Stone", 170, 300)
    assert tab.puzzle.fruit[0].y == 236
    assert tab.drag_along((120, 200)).press_button("Delete").puzzle.fruit[0].y == 30


@pytest.mark.parametrize("pointer_type", ["touch", "mouse"])
def test_a_drag_keeps_the_grab_offset_and_is_one_undo_step(tab, pointer_type):
    tab.place_item("Plank", 170, 200).drag_along(
        (150, 202), (140, 180), (100, 102), pointer_type=pointer_type
    )
    assert tab.obstacles == (PLANK._replace(x=120, y=100),)
    assert tab.press_button("Undo").obstacles == (PLANK,)
    assert tab.press_button("Redo").obstacles == (PLANK._replace(x=120, y=100),)


def test_a_tap_that_slips_selects_without_moving_or_adding_an_undo_step(tab):
    tab.place_item("Plank", 170, 200).press_button("Peg").drag_along((150, 205), (153, 207))
    assert (tab.obstacles, tab.get_text("editor-selection-name")) == ((PLANK,), "Plank")
    assert tab.press_button("Undo").obstacles == ()


def test_the_handle_resizes_and_rotates_a_plank(tab):
    tab.place_item("Plank", 170, 200).drag_along((256, 200), (259, 289))
    assert tab.obstacles == (PLANK._replace(size=100, angle_degrees=45),)


def test_the_handle_changes_a_fruit_s_tier(tab):
    assert tab.place_item("orange", 100, 100).drag_along((139, 68), (148, 77)).puzzle.fruit[0].tier == 5


@pytest.mark.parametrize(
    "interrupt_drag",
    [
        lambda tab: tab.send_pointer("cancel", 0, 0),
        lambda tab: tab.send_message("blur"),
        lambda tab: tab.press_button("Menu", "Close"),
    ],
    ids=["pointercancel", "blur", "dialog"],
)
def test_an_interrupted_drag_changes_nothing(tab, interrupt_drag):
    tab.place_item("Plank", 170, 200).send_pointer("down", 170, 200).send_pointer("move", 100, 100)
    interrupt_drag(tab).send_pointer("up", 100, 100)
    assert tab.obstacles == tab.scene.game.rules.arena.obstacles == (PLANK,)


def test_a_second_finger_does_not_disturb_a_drag(tab):
    tab.place_item("Plank", 170, 200).send_pointer("down", 170, 200).drag_along((50, 50), pointer_id=2)
    assert tab.send_pointer("up", 170, 100).obstacles == (PLANK._replace(y=100),)


def test_keys_place_move_resize_rotate_and_delete(tab):
    tab.press_keys("5", "ArrowDown")
    assert tab.announcement == "170 across, 200 up."
    assert tab.press_keys(" ").obstacles == (PLANK,)
    tab.press_keys("ArrowUp", "ArrowUp", "n", " ", "ArrowLeft").press_keys("ArrowUp", has_shift=True)
    assert tab.press_keys(" ", "+", "r").obstacles == (Obstacle(ObstacleKind.PLANK, 160, 201, 65, -5),)
    assert tab.announcement == "Changed: Plank, size 130, -5 degrees, 160 across, 201 up."
    assert tab.press_keys("Delete").obstacles == ()
    assert tab.press_keys("z", "z", "z", "z", has_control=True).obstacles == (PLANK,)
    assert tab.press_keys("t").get_state()["puzzle"]["dropsLeft"] == 3


def test_escape_returns_a_grabbed_item(tab):
    assert tab.place_item("Plank", 170, 200).press_keys("n", " ", "ArrowLeft", "Escape").obstacles == (PLANK,)
    assert (tab.editor.drag, tab.dialog) == (None, None)


@pytest.mark.parametrize("key", ["r", "t", "+", "1", "p"])
def test_a_browser_shortcut_is_not_consumed(tab, key):
    tab.send_message("key", key, "", True, False, "", False, True)
    assert tab.get_commands("reply")[-1] == [False]


def test_a_gamepad_places_moves_resizes_rotates_and_deletes(tab):
    tab.press_button("Plank").press_gamepad_buttons(*[GamepadButton.DPAD_DOWN] * 2, GamepadButton.A)
    assert tab.obstacles == (PLANK,)
    tab.press_gamepad_buttons(GamepadButton.A).send_message("gamepad", 0, 0, [], 1).run_ticks(10)
    tab.press_gamepad_buttons(GamepadButton.A, GamepadButton.LEFT_BUMPER, GamepadButton.LEFT_TRIGGER)
    assert tab.obstacles == (Obstacle(ObstacleKind.PLANK, 170, 240, 55, 5),)
    assert tab.press_gamepad_buttons(GamepadButton.X).obstacles == ()
    assert len(tab.press_gamepad_buttons(GamepadButton.B).obstacles) == 1


def test_a_stuck_stick_stops_requesting_frames_at_the_wall(tab):
    tab.send_message("gamepad", 0, -1, [], 0).run_until_idle()
    assert (tab.editor.cursor, tab.is_frame_requested) == ((0, 210), False)


def test_y_switches_the_gamepad_between_the_cursor_and_the_buttons(tab):
    tab.press_gamepad_buttons(GamepadButton.Y, GamepadButton.DPAD_RIGHT, GamepadButton.A)
    assert (tab.get_commands("moveFocus"), tab.get_commands("activateFocusedControl")) == ([[1, True]], [[]])
    assert tab.puzzle.fruit == ()
    assert len(tab.press_gamepad_buttons(GamepadButton.Y, GamepadButton.A).puzzle.fruit) == 1
