"""Operates one control with real mouse, touch or keyboard events, and checks that it has a visible effect."""

import time
from contextlib import suppress

from playwright.sync_api import Error as PlaywrightError

from tests.storage.samples import FORMAT_1_EXPORT

EFFECT_TIMEOUT_SECONDS = 5  # for an asynchronous effect; only a faulty control waits this long
MAX_FOCUS_ATTEMPT_COUNT = 60
SLIDER_TOLERANCE = 0.1  # as a fraction of the slider's range
SLIDER_THUMB_PIXELS = 24


class ControlError(Exception):
    """A control did not respond to input as expected."""


class InputDevice:
    """Subclasses implement `prepare_control`, `press_control` and `operate_slider`."""

    def __init__(self, page):
        self.page = page
        self._keyboard = page.driver.page.keyboard
        self._browser_events = []
        for name in ("download", "filechooser", "popup", "load"):
            page.driver.page.on(name, lambda value, name=name: self._browser_events.append((name, value)))

    def operate_control(self, key):
        """Operate the displayed control `key`. Raise ControlError if that has no visible effect."""
        control = self.page.call_hook("selectTarget", key)
        self._browser_events.clear()
        self.prepare_control(control)
        if control["type"] == "range":
            self.operate_slider(control)
        elif control["type"] == "select-one":
            self.select_option(control)
        elif control["type"] in ("text", "textarea", "readonly"):
            self.focus_field(control)
            if not self.page.call_hook("isTargetFocused"):
                raise ControlError("does not take the focus")
            if control["type"] == "readonly":
                return
            self._keyboard.press("x")
        else:
            self.press_control(control)
        self._wait_for_effect()

    def focus_field(self, control):
        self.press_control(control)

    def select_option(self, control):
        """CDP cannot send pointer events to a native picker, so keys choose the option in it."""
        self.press_control(control)
        if not self._poll_until(lambda: self.page.call_hook("isPickerOpen")):
            raise ControlError("does not open its picker")
        self._keyboard.press("ArrowUp" if control["is_at_end"] else "ArrowDown")
        self._keyboard.press("Enter")

    def _poll_until(self, predicate):
        deadline = time.monotonic() + EFFECT_TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with suppress(PlaywrightError, RuntimeError):  # raised while the control reloads the page
                if predicate():
                    return True
        return bool(predicate())

    def _wait_for_effect(self):
        if not self._poll_until(lambda: self._browser_events or self.page.call_hook("hasEffect")):
            raise ControlError("has no visible effect")
        for name, value in self._browser_events[:]:
            if name == "load":
                self.page.driver.wait_until("s.screen !== 'loading'")
            elif name == "popup":
                value.close()
            elif name == "filechooser":
                self.page.call_hook("recordBaseline")
                value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": FORMAT_1_EXPORT})
                dialog_id = self.page.view.dialog_id
                if not self._poll_until(lambda old=dialog_id: self.page.settle_page().dialog_id != old):
                    raise ControlError("opens no dialog for the selected file")


class PointerDevice(InputDevice):
    """Subclasses implement `send_gesture`."""

    def prepare_control(self, control):
        pass

    def press_control(self, control):
        self.send_gesture([_get_point(control, 0.5)])

    def operate_slider(self, control):
        # Both targets are in the half that the thumb is not in, so a slider that stays still fails both.
        is_in_upper_half = self.page.call_hook("getSliderFraction") > 0.5
        click_fraction, drag_fraction = (0.1, 0.35) if is_in_upper_half else (0.9, 0.65)
        failed_gestures = []
        for gesture, fractions in (
            ("a click", [click_fraction]),
            ("a drag", [click_fraction, 0.5, drag_fraction]),
        ):
            self.send_gesture([_get_point(control, fraction) for fraction in fractions])
            # The value is read after the frames in which Python could overwrite it.
            self.page.settle_page()
            if abs(self.page.call_hook("getSliderFraction") - fractions[-1]) > SLIDER_TOLERANCE:
                failed_gestures.append(gesture)
        if failed_gestures:
            raise ControlError(f"does not follow {' or '.join(failed_gestures)}")


def _get_point(control, fraction):
    """Return the point at `fraction` of a slider's track. A `fraction` of 0.5 is any control's centre."""
    x = control["x"] + control["width"] / 2 + (fraction - 0.5) * (control["width"] - SLIDER_THUMB_PIXELS)
    return {"x": x, "y": control["y"] + control["height"] / 2}


class Mouse(PointerDevice):
    name = "mouse"

    def prepare_control(self, control):
        """Hovering can move the aim, which must not count as the control's effect."""
        self._send_event("mouseMoved", _get_point(control, 0.5))
        self.page.call_hook("recordBaseline")

    def send_gesture(self, points):
        self._send_event("mousePressed", points[0], button="left", buttons=1, clickCount=1)
        for point in points[1:]:
            self._send_event("mouseMoved", point, button="left", buttons=1)
        self._send_event("mouseReleased", points[-1], button="left", clickCount=1)

    def _send_event(self, event_type, point, **fields):
        self.page.driver.cdp.send("Input.dispatchMouseEvent", {"type": event_type} | point | fields)


class Touch(PointerDevice):
    name = "touch"
    _timestamp_seconds = 0.0

    def send_gesture(self, points):
        """Explicit timestamps prevent a double tap or a long press, whatever the machine's speed."""
        self._timestamp_seconds = max(self._timestamp_seconds + 1, time.time())
        events = [("touchStart", points[:1]), *(("touchMove", [point]) for point in points[1:])]
        for event_type, touch_points in [*events, ("touchEnd", [])]:
            self._timestamp_seconds += 0.1
            self.page.driver.cdp.send(
                "Input.dispatchTouchEvent",
                {"type": event_type, "touchPoints": touch_points, "timestamp": self._timestamp_seconds},
            )


class Keyboard(InputDevice):
    name = "keyboard"

    def prepare_control(self, control):
        """Move the focus to the control with Tab or Shift+Tab."""
        for _ in range(MAX_FOCUS_ATTEMPT_COUNT):
            tab_count = self.page.call_hook("estimateTabCount")
            if not tab_count:
                self.page.call_hook("recordBaseline")
                return
            for _ in range(abs(tab_count)):
                self._press_tab(is_shifted=tab_count < 0)
        raise ControlError("cannot be focused with Tab")

    def press_control(self, control):
        self._keyboard.press("Space" if control["type"] == "checkbox" else "Enter")

    def focus_field(self, control):
        pass

    def select_option(self, control):
        self._keyboard.press("ArrowUp" if control["is_at_end"] else "ArrowDown")

    def operate_slider(self, control):
        before = self.page.call_hook("getSliderFraction")
        direction = -1 if before > 0.5 else 1
        self._keyboard.press("ArrowLeft" if direction < 0 else "ArrowRight")
        if (self.page.call_hook("getSliderFraction") - before) * direction <= 0:
            raise ControlError("does not follow an arrow key")

    def _press_tab(self, *, is_shifted):
        fields = {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9, "modifiers": 8 * is_shifted}
        for event_type in ("rawKeyDown", "keyUp"):
            self.page.driver.cdp.send("Input.dispatchKeyEvent", {"type": event_type} | fields)
