"""A browserless model of the page: the real template and English strings, updated as by dom/commands.js.

An unknown element id, string key, art name, action or command raises an exception. So does an
element or a string of a feature that has not been loaded.
"""

import re
from html.parser import HTMLParser
from typing import get_args

from game.ui.action_dispatcher import ActionName
from tests.support.page_sources import (
    ALL_DIRECTORIES,
    FEATURE_DIRECTORIES,
    PAGE_DIRECTORY,
    read_markup,
    read_strings,
)

ACTION_NAMES = set(get_args(ActionName.__value__))
TEMPLATE_HTML = read_markup(*ALL_DIRECTORIES)
ENGLISH_STRINGS = read_strings("en")
ART_NAMES = set(re.findall(r'data-art="(\w+)"', (PAGE_DIRECTORY / "styles" / "art.css").read_text()))
_COMMAND_TABLE_SOURCE = (
    (PAGE_DIRECTORY / "dom" / "commands.js").read_text("utf-8").partition("export const commands")[2]
)
COMMAND_NAMES = {"reply", *re.findall(r"^  (\w+)[:,(]", _COMMAND_TABLE_SOURCE, re.MULTILINE)}
# The stylesheet displays these elements only for these values of `data-screen`.
SCREENS_BY_ELEMENT = {
    "over-actions": {"over"},
    "replay-actions": {"replay"},
    "controls": {"playing", "paused"},
}


def render_text(content, strings=ENGLISH_STRINGS):
    """Return the English text for `content`: a string, a number, a list, a localized text or a date."""
    if isinstance(content, str):
        return content
    if isinstance(content, int):
        return f"{content:,}"
    if isinstance(content, list):
        return " · ".join(render_text(item, strings) for item in content)
    if "key" in content:
        return re.sub(
            r"\{(\w+)\}",
            lambda placeholder: render_text(content[placeholder[1]], strings),
            strings[content["key"]],
        )
    return content["date"]


class Node:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []
        self.content = {"key": attributes["data-text"]} if "data-text" in attributes else ""
        self.aria_label = {"key": attributes["data-label"]} if "data-label" in attributes else ""
        self.value = None

    def clone(self, key="#"):
        """Return a deep copy in which `key` replaces each "#" in the attribute values."""
        clone = Node(self.tag, {name: value.replace("#", key) for name, value in self.attributes.items()})
        clone.content, clone.children = self.content, [child.clone(key) for child in self.children]
        return clone

    def walk(self, is_excluded=lambda node: False):
        """Yield this node and its descendants, except template contents and `is_excluded` subtrees."""
        if not is_excluded(self):
            yield self
            for child in self.children if self.tag != "template" else ():
                yield from child.walk(is_excluded)

    def get_text(self):
        """Return the visible text of this subtree, joined by spaces."""
        visible_nodes = self.walk(lambda node: "hidden" in node.attributes)
        return " ".join(filter(None, (render_text(node.content) for node in visible_nodes)))

    def get_name(self):
        """Return the ARIA label, or else the first text in this subtree."""
        texts = (render_text(node.content) for node in self.walk())
        return render_text(self.aria_label) or next(filter(None, texts))


class _TemplateParser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open_nodes = [Node("document", {})]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        node = Node(tag, {name: value or "" for name, value in attributes})
        self.open_nodes[-1].children.append(node)
        if tag not in ("meta", "input", "img"):
            self.open_nodes.append(node)

    def handle_endtag(self, tag):
        assert self.open_nodes.pop().tag == tag

    def handle_data(self, data):
        self.open_nodes[-1].content = self.open_nodes[-1].content or data.strip()


TEMPLATE_DOCUMENT = _TemplateParser(TEMPLATE_HTML).open_nodes[0]
_DOCUMENT_BY_DIRECTORY = {path: _TemplateParser(read_markup(path)).open_nodes[0] for path in ALL_DIRECTORIES}


class FakeDom:
    def __init__(self):
        self._root = _DOCUMENT_BY_DIRECTORY[PAGE_DIRECTORY].clone()
        self._loaded_directories = (PAGE_DIRECTORY,)
        self._nodes_by_id = {}
        self._list_items = {}
        self._index_nodes(self._root)
        self.dialog = None
        self.url = ""
        self.history_depth = 0  # the number of Back presses that the app handles itself
        self.timers = {}  # delay in milliseconds, by action

    def __getitem__(self, element_id):
        return self._nodes_by_id[element_id]

    def execute_command(self, command):
        assert command[0] in COMMAND_NAMES, command
        match command:
            case ["setText", element_id, content]:
                render_text(content, read_strings("en", self._loaded_directories))
                self[element_id].content = content
            case ["setAriaLabel", element_id, content]:
                render_text(content, read_strings("en", self._loaded_directories))
                self[element_id].aria_label = content
            case ["setAttribute", element_id, name, False]:
                self[element_id].attributes.pop(name, None)
            case ["setAttribute", element_id, name, value]:
                assert name != "data-art" or value in ART_NAMES, command
                self[element_id].attributes[name] = value
            case ["setFieldValue", element_id, value]:
                self[element_id].value = value
            case ["setListItems", template, keys]:
                self._set_list_items(template, keys)
            case ["showDialog", element_id]:
                assert not element_id or self[element_id].tag == "dialog"
                self.dialog = element_id or None
            case ["setHistory", history_entry]:
                self.url, self.history_depth = history_entry
            case ["scheduleAction", delay_ms, *action]:
                assert action[0] in {*ACTION_NAMES, "blink"}, command
                self.timers[tuple(action)] = delay_ms
            case ["announceText", content] | ["setShareData" | "setSharePicture", [_, content, *_]]:
                render_text(content, read_strings("en", self._loaded_directories))

    def add_feature(self, name):
        """Insert the markup of the feature `name`, as runtime/feature-loader.js does."""
        if (directory := FEATURE_DIRECTORIES[name]) not in self._loaded_directories:
            self._loaded_directories += (directory,)
            for node in _DOCUMENT_BY_DIRECTORY[directory].clone().children:
                self[node.attributes.get("data-parent", "root")].children.append(node)
                self._index_nodes(node)

    def get_controls(self):
        """Return the buttons and fields that are visible and enabled, in the open dialog if there is one."""
        screen = self["app"].attributes["data-screen"]

        def is_unavailable(node):
            attributes = node.attributes
            return (
                "hidden" in attributes
                or "disabled" in attributes
                or screen not in SCREENS_BY_ELEMENT.get(attributes.get("id"), {screen})
            )

        visible_nodes = self[self.dialog or "app"].walk(is_unavailable)
        return [node for node in visible_nodes if node.attributes.keys() & {"data-action", "data-change"}]

    def get_buttons(self):
        """Return the available buttons by name."""
        buttons = [node for node in self.get_controls() if node.tag == "button"]
        return {node.get_name(): node for node in buttons}

    def _index_nodes(self, root):
        self._nodes_by_id |= {node.attributes["id"]: node for node in root.walk() if "id" in node.attributes}

    def _set_list_items(self, template_id, keys):
        template, items = self[template_id], self._list_items.setdefault(template_id, {})
        siblings = next(node.children for node in self._root.walk() if template in node.children)
        for key in keys:
            if key not in items:
                items[key] = template.children[0].clone(key)
                siblings.insert(siblings.index(template), items[key])
                self._index_nodes(items[key])
        for key, item in items.items():
            self.execute_command(["setAttribute", item.attributes["id"], "hidden", key not in keys])
