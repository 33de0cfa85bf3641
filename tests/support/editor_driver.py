"""Operates the level editor in an `AppDriver`. Positions are in bowl units, with y pointing up."""

from game.rendering.sprite_batch import get_scene_size
from game.rendering.svg_assets import BASE_HEIGHT, WALL_THICKNESS
from tests.support.app_driver import AppDriver
from tests.support.fake_dom import render_text


class EditorDriver(AppDriver):
    def __init__(self, store=None, url="?editor", **options):
        super().__init__(store, url, **options)

    @property
    def editor(self):
        return self.session.activity.editor

    @property
    def puzzle(self):
        return self.editor.puzzle

    @property
    def obstacles(self):
        return self.puzzle.arena.obstacles

    @property
    def announcement(self):
        return " ".join(map(render_text, self.get_commands("announceText")[-1][0]))

    def send_pointer(self, phase, x, y, *, pointer_id=1, pointer_type="touch"):
        """The board is as large as the scene, so one bowl unit is one pixel."""
        width, height = get_scene_size(self.game.rules)
        fields = (
            phase,
            pointer_id,
            pointer_type,
            x + WALL_THICKNESS,
            height - BASE_HEIGHT - y,
            "stage",
            True,
            0,
        )
        return self.send_message("pointer", fields, (0, 0, width, height))

    def drag_along(self, *points, **options):
        self.send_pointer("down", *points[0], **options)
        for point in points[1:]:
            self.send_pointer("move", *point, **options)
        return self.send_pointer("up", *points[-1], **options)

    def place_item(self, name, x, y):
        """`name` is that of a fruit, in lower case, or of another tool, capitalized."""
        return self.press_button(*(("Fruit", name) if name.islower() else (name,))).drag_along((x, y))

    def open_settings(self):
        return self.activate_control(self.dom["editor-summary"])

    def change_settings(self, **values):
        self.open_settings()
        for name, value in values.items():
            self.change_field(f"level-{name}", str(value))
        return self.press_button("Close")

    def press_keys(self, *keys, has_shift=False, has_control=False):
        for key in keys:
            for is_down in (True, False):
                self.send_message("key", key, "", is_down, False, "", has_shift, has_control)
        return self

    def press_gamepad_buttons(self, *buttons):
        for button in buttons:
            self.send_message("gamepad", 0, 0, [button], 0).send_message("gamepad", 0, 0, [], 0)
        return self

    def play_test(self, *drop_xs):
        self.press_button("Test")
        for x in drop_xs:
            self.game.request_aim(x)
            self.send_action("drop").run_until_idle()
        return self.fire_timers()
