"""Each element id, action, command and art name that Python or the page uses exists on the other side.

FakeDom rejects an unknown name when a test reaches it. These tests read the source, so they cover rare paths.
"""

import ast
import fnmatch
import re

from game.rendering.effects import JUICE_COLOURS
from game.rules.registry import RELEASED_RULES
from game.storage.slots import SLOTS
from tests.support.app_driver import AppDriver
from tests.support.fake_dom import ACTION_NAMES, ART_NAMES, COMMAND_NAMES, PAGE_DIRECTORY, TEMPLATE_HTML
from tests.support.page_sources import FEATURE_DIRECTORIES
from tests.support.python_sources import iter_python_nodes

ELEMENT_IDS = re.findall(r'\bid="([^"]+)"', TEMPLATE_HTML)
SCRIPTS = "".join(path.read_text("utf-8") for path in PAGE_DIRECTORY.rglob("*.js"))
ELEMENT_METHODS = (
    "set_text",
    "set_aria_label",
    "set_aria_flag",
    "set_attribute",
    "set_visible",
    "set_style_property",
    "set_field_value",
    "set_list_items",
    "set_message",
    "Dialog",
)


def convert_to_glob(node):
    """Return a string literal or an f-string with "*" for each field. Of a tuple, convert the first item."""
    if isinstance(node, ast.Tuple):
        return convert_to_glob(node.elts[0])
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
    return node.value if isinstance(node, ast.Constant) else None


def collect_arguments(*function_names, index=0):
    """Return the literal strings that game/ passes to any of `function_names` as argument `index`."""
    calls = (node for node in iter_python_nodes() if isinstance(node, ast.Call) and len(node.args) > index)
    matches = (
        call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) in function_names
    )
    return {glob for call in matches if isinstance(glob := convert_to_glob(call.args[index]), str)}


def test_every_element_id_in_python_is_in_the_template():
    globs = collect_arguments(*ELEMENT_METHODS)
    assert {"score", "ask-*", "top-*-watch", "pause"} < globs
    assert [glob for glob in globs if not fnmatch.filter(ELEMENT_IDS, glob)] == []


def test_element_ids_are_unique():
    assert len(ELEMENT_IDS) == len(set(ELEMENT_IDS))


def test_the_actions_that_are_sent_equal_the_declared_actions():
    sent_actions = {
        *re.findall(r'data-(?:action|change|submit)="([^"]+)"', TEMPLATE_HTML),
        *re.findall(r'(?:send|queue)Message\("action", "([^"]+)"', SCRIPTS),
        *re.findall(r'dataset\.action = [^"]*"([^"]+)"', SCRIPTS),
        *collect_arguments("dispatch_action"),
        *collect_arguments("schedule_action", index=1),
    }
    assert sent_actions == {*ACTION_NAMES, "bar", "blink"}  # those two are parsed as passive messages


def test_every_declared_action_has_a_handler():
    driver = AppDriver()
    for name in FEATURE_DIRECTORIES:
        driver.dom.add_feature(name)
        driver.send_message("feature", name, True)
    assert driver.app.ui.actions.action_names == ACTION_NAMES


def test_every_dialog_that_a_button_opens_exists():
    opened_ids = set(re.findall(r'data-action="open" data-detail="([\w-]+)"', TEMPLATE_HTML))
    assert {"menu"} < opened_ids < set(re.findall(r'<dialog id="([\w-]+)"', TEMPLATE_HTML))
    driver = AppDriver(url="?editor")  # some dialogs need an open draft
    assert {driver.send_action("open", dialog_id).dialog for dialog_id in opened_ids} == opened_ids


def test_the_commands_that_python_sends_equal_those_that_the_page_executes():
    assert collect_arguments("_send_command", "_send_if_changed") == COMMAND_NAMES


def test_every_fruit_and_slot_icon_has_art_and_every_fruit_has_a_juice_colour():
    fruit_names = {name for rules in RELEASED_RULES for name in rules.fruit_names}
    assert fruit_names | {slot.icon_name for slot in SLOTS.values()} | {"stone"} == ART_NAMES
    assert fruit_names == set(JUICE_COLOURS)
