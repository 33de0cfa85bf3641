"""The names of fruit, as translatable messages."""

from game.rules.parameters import Rules
from game.ui.i18n import LocalizedText, localize_text


def get_art_name(rules: Rules, tier: int) -> str:
    return "stone" if rules.is_stone(tier) else rules.fruit_names[tier]


def get_fruit_name(rules: Rules, tier: int) -> LocalizedText:
    return localize_text("fruit.stone" if rules.is_stone(tier) else f"fruit.{rules.fruit_names[tier]}")


def get_fruit_name_with_article(rules: Rules, tier: int) -> LocalizedText:
    return localize_text(f"a.{rules.fruit_names[tier]}")
