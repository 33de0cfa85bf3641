"""The messages that a host sends, parsed once into types. web/page/runtime/protocol.js has the other side."""

from binascii import a2b_base64
from typing import Any, Literal, NamedTuple, cast

from game.ui.action_dispatcher import ActionName
from game.ui.feature_loader import FeatureName
from game.ui.input.gamepad import GamepadState
from game.ui.input.keyboard import KeyEvent
from game.ui.pointer_event import PointerEvent, Rect

type RawMessage = list[Any]
"""A message as JSON: its name, followed by its arguments."""


class ViewInfo(NamedTuple):
    width: float  # of the board, in CSS pixels
    pixel_ratio: float
    is_dark: bool
    is_accelerated: bool
    is_transparent: bool  # the page displays the bowl behind the canvas
    is_wide: bool
    is_tall: bool
    has_touch_screen: bool
    prefers_reduced_motion: bool
    is_portrait: bool


class Started(NamedTuple):
    url: str
    page_url: str  # without the query and the fragment
    share_base_url: str  # empty for a single file that was built with no hosted address
    view: ViewInfo
    is_after_crash: bool


class UrlChanged(NamedTuple):
    url: str


class ActionRequested(NamedTuple):
    name: ActionName
    arguments: list[object]


class ArrowButtonEvent(NamedTuple):
    direction: int
    is_down: bool


class GamepadDisconnected(NamedTuple):
    gamepad_index: int


class WindowFocused(NamedTuple):
    time_ms: float


class DeviceChanged(NamedTuple):
    changed_fields: dict[str, Any]  # of DeviceInfo


class GpuChanged(NamedTuple):
    is_available: bool


class FileSelected(NamedTuple):
    byte_count: int


class FileRead(NamedTuple):
    content: bytes


class FeatureDownloaded(NamedTuple):
    name: FeatureName
    is_successful: bool


class FeatureRequest(NamedTuple):
    """From a feature's own script. It causes no render unless its handler reports a change."""

    name: str  # a key of `FeatureLoader.request_handlers`
    arguments: list[object]


class RedrawRequested(NamedTuple):
    picture_width_pixels: int = 0  # if not 0, the frame is for the shared picture, with this minimum width


class StageRequested(NamedTuple):
    fruit_rows: object  # unvalidated input from `melonDrop.stage`
    is_merging_enabled: object


type InputMessage = PointerEvent | KeyEvent | ArrowButtonEvent | GamepadState

type PageMessage = (
    Started
    | UrlChanged
    | ViewInfo
    | WindowFocused
    | GamepadDisconnected
    | DeviceChanged
    | GpuChanged
    | FileSelected
    | FileRead
    | FeatureDownloaded
    | RedrawRequested
    | StageRequested
    | Literal["blur", "hidden", "storage"]
)

type PassiveMessage = Literal["state", "bar", "blink"]
"""These are frequent at rest, so they cause no render and request no frame."""

type Message = InputMessage | ActionRequested | FeatureRequest | PageMessage | PassiveMessage


def parse_message(message: RawMessage) -> Message:
    """Raise ValueError if `message` has an unknown name or the wrong number of arguments."""
    match message:
        case ["pointer", fields, board_rect]:
            return PointerEvent._make((*fields, Rect._make(board_rect)))
        case ["key", key, code, is_down, is_repeat, focus, *modifier_flags]:
            return KeyEvent(key, code, is_down, is_repeat, focus, *modifier_flags)
        case ["arrow", direction, is_down]:
            return ArrowButtonEvent(direction, is_down)
        case ["gamepad", gamepad_index, tilt, buttons, *vertical_tilt]:
            return GamepadState(
                gamepad_index, _parse_tilt(tilt), frozenset(buttons), *map(_parse_tilt, vertical_tilt)
            )
        case ["gamepad-disconnected", gamepad_index]:
            return GamepadDisconnected(gamepad_index)
        case ["action", "bar" | "blink" as name] | ["state" | "blur" | "hidden" | "storage" as name]:
            return cast(Message, name)
        case ["action", name, *arguments]:
            return ActionRequested(name, arguments)
        case ["start", url, page_url, share_base_url, view, is_after_crash]:
            return Started(url, page_url, share_base_url, _parse_view(view), is_after_crash)
        case ["address", url]:
            return UrlChanged(url)
        case ["view", view]:
            return _parse_view(view)
        case ["focus", time_ms]:
            return WindowFocused(time_ms)
        case ["device", changed_fields]:
            return DeviceChanged(changed_fields)
        case ["gpu", is_available]:
            return GpuChanged(is_available)
        case ["file", byte_count]:
            return FileSelected(byte_count)
        case ["file-read", base64_content]:
            return FileRead(a2b_base64(base64_content))
        case ["feature", name, is_successful]:
            return FeatureDownloaded(name, is_successful)
        case ["feature-request", name, *arguments]:
            return FeatureRequest(name, arguments)
        case ["redraw", *picture_width]:
            return RedrawRequested(*picture_width)
        case ["stage", fruit_rows, is_merging_enabled]:
            return StageRequested(fruit_rows, is_merging_enabled)
    raise ValueError(f"no message has the name {message[:1]} and {len(message) - 1} arguments")


def _parse_tilt(tilt: float | None) -> float:
    """JSON has null for a `tilt` that is NaN or infinite."""
    return max(-1, min(1, tilt or 0))


def _parse_view(view: dict[str, Any]) -> ViewInfo:
    return ViewInfo(
        width=view["width"],
        pixel_ratio=view["ratio"],
        is_dark=view["dark"],
        is_accelerated=view["accelerated"],
        is_transparent=view["seeThrough"],
        is_wide=view["wide"],
        is_tall=view["tall"],
        is_portrait=view["portrait"],
        has_touch_screen=view["touch"],
        prefers_reduced_motion=view["reducedMotion"],
    )
