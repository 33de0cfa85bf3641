"""The five string catalogues: they match each other and the keys used in Python, HTML and JavaScript."""

import ast
import re
from collections import Counter

import pytest

from game.features.puzzles.campaign import LEVELS, WORLDS
from game.progress.achievements import ACHIEVEMENTS
from game.rendering.themes import THEMES
from game.rules.registry import DAILY_LAYOUTS, DAILY_VARIANTS, SELECTABLE_MODES
from game.storage.record_types import LANGUAGES, Settings
from game.storage.slots import SLOTS
from game.ui.dialogs import album, statistics_tab
from tests.support.fake_dom import TEMPLATE_DOCUMENT, TEMPLATE_HTML
from tests.support.page_sources import (
    ALL_DIRECTORIES,
    LANGUAGE_CODES,
    PAGE_DIRECTORY,
    read_markup,
    read_strings,
)
from tests.support.python_sources import iter_python_nodes

CATALOGUES = {language: read_strings(language) for language in LANGUAGE_CODES}
ENGLISH_STRINGS = CATALOGUES["en"]
DOTTED_KEY_PATTERN = (
    rf"(?:{'|'.join({key.partition('.')[0] for key in ENGLISH_STRINGS if '.' in key})})\.[a-z_]+"
)
FILE_NAME_PATTERN = r".*\.(js|json|svg|png|css|html)"


def find_placeholders(string):
    return set(re.findall(r"\{(\w+)\}", string))


def iter_localize_calls():
    """Yield `(key, keyword names)` for each literal key that is passed to `localize_text`."""
    for node in iter_python_nodes():
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "localize_text":
            key = node.args[0]
            for branch in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                if isinstance(branch, ast.Constant):
                    yield branch.value, {keyword.arg for keyword in node.keywords}


def find_python_literals():
    """Return the game's literals as strings, except the field names passed to `require_*` validators."""
    nodes = list(iter_python_nodes())
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
    field_names = {call.args[0] for call in calls if getattr(call.func, "id", "").startswith("require_")}
    return {str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in field_names}


def find_used_keys():
    scripts = {path.name: path.read_text("utf-8") for path in PAGE_DIRECTORY.rglob("*.js")}
    literals = find_python_literals()
    # Statistic names have the same format as string keys.
    literals -= {achievement.statistic_name for achievement in ACHIEVEMENTS} - ENGLISH_STRINGS.keys()
    literals |= set(re.findall(r'"([\w.]+)"', "".join(scripts.values())))
    return {
        *(key for key, _ in iter_localize_calls()),
        *(
            literal
            for literal in literals
            if re.fullmatch(DOTTED_KEY_PATTERN, literal) and not re.fullmatch(FILE_NAME_PATTERN, literal)
        ),
        *re.findall(r'data-(?:text|label)="([^"]+)"', TEMPLATE_HTML),
        # Keys that are built at run time.
        *(
            f"{prefix}.{name}"
            for mode in SELECTABLE_MODES.values()
            for name in mode.fruit_names
            for prefix in ("fruit", "a")
        ),
        *(f"{prefix}.{slot}" for slot in SLOTS for prefix in ("slot", "about")),
        *(f"character.{name}" for name in album.ALBUM_FRUIT),
        *(f"goal.{achievement.name}" for achievement in ACHIEVEMENTS),
        *(f"statistic.{name}" for name in statistics_tab.DISPLAYED_STATISTICS),
        *(f"{prefix}.{variant.mode}" for variant in DAILY_VARIANTS for prefix in ("slot", "twist")),
        *(f"layout.{rules.arena.floor.name.lower()}" for rules in DAILY_LAYOUTS if rules.arena.floor),
        *(f"layout.{item.kind.name.lower()}" for rules in DAILY_LAYOUTS for item in rules.arena.obstacles),
        *(f"duel.level.{difficulty}" for difficulty in (1, 2, 3)),
        *(f"import.match.{opponent}" for opponent in ("computer", "friend")),
        *(f"weekday.{number}" for number in range(7)),
        *(f"month.{number}" for number in range(1, 13)),
        *(f"level.{level.level_id}{suffix}" for level in LEVELS for suffix in ("", ".tip")),
        *(f"world.{world.name}" for world in WORLDS),
        *(f"look.{name or 'plain'}" for name in THEMES),
        *(f"settings.{name}" for name in Settings._fields),
        *(f"share.{outcome}" for outcome in re.findall(r'reportOutcome\("(\w+)"', scripts["share.js"])),
    }


def test_every_selectable_language_has_a_catalogue():
    assert set(CATALOGUES) == set(LANGUAGES) - {"auto"} == {"en", "es", "ja", "ko", "zh"}


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_a_catalogue_has_exactly_the_keys_in_use(language):
    assert set(CATALOGUES[language]) == find_used_keys()


@pytest.mark.parametrize("language", sorted(set(CATALOGUES) - {"en"}))
def test_every_translation_is_non_empty_and_has_the_same_placeholders_as_english(language):
    for key, string in CATALOGUES[language].items():
        assert string.strip(), key
        assert find_placeholders(string) == find_placeholders(ENGLISH_STRINGS[key]), key


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_each_key_is_in_one_file_that_is_loaded_with_the_markup_that_uses_it(language):
    assert sum(len(read_strings(language, (path,))) for path in ALL_DIRECTORIES) == len(CATALOGUES[language])
    for directory in ALL_DIRECTORIES:
        used_keys = set(re.findall(r'data-(?:text|label)="([^"]+)"', read_markup(directory)))
        assert used_keys <= set(read_strings(language, (PAGE_DIRECTORY, directory))), directory.name


def test_every_localize_text_call_supplies_all_placeholders():
    for key, keywords in iter_localize_calls():
        assert find_placeholders(ENGLISH_STRINGS[key]) <= keywords, key


def list_button_name_keys(dialog):
    """Return the string key that names each button in `dialog`, for those that the template names."""
    buttons = (node for node in dialog.walk() if node.tag == "button")
    names = (
        next(filter(None, (node.aria_label or node.content for node in button.walk())), "")
        for button in buttons
    )
    return [name["key"] for name in names if isinstance(name, dict)]


def find_duplicate_names(language, keys):
    name_counts = Counter(CATALOGUES[language][key].casefold() for key in keys)
    return [name for name, count in name_counts.items() if count > 1]


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_no_two_modes_share_a_name(language):
    keys = [key for key in ENGLISH_STRINGS if key.startswith("slot.")]
    assert find_duplicate_names(language, [*keys, "menu.two_player", "menu.variants"]) == []
    assert find_duplicate_names(language, ["race", "slot.duel"]) == []


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_no_two_buttons_in_a_dialog_share_a_name(language):
    keys_by_dialog = {
        node.attributes["id"]: list_button_name_keys(node)
        for node in TEMPLATE_DOCUMENT.walk()
        if node.tag == "dialog"
    }
    assert {"slot.race", "settings", "close"} < set(keys_by_dialog["menu"])
    for dialog_id, keys in keys_by_dialog.items():
        assert find_duplicate_names(language, keys) == [], dialog_id
