"""Unlockable cosmetic themes: the bowl's colours and the bird's hat.

Each theme's page background is in web/page/styles/looks.css.
"""

from typing import NamedTuple


class Theme(NamedTuple):
    hat_name: str = ""  # an SVG file in game/rendering/art, without its extension, or "" for no hat
    glass_colours: tuple[str, ...] = ()  # the walls' fill and outline
    wood_colours: tuple[str, ...] = ()  # the base's five colours, from highlight to outline


# By the theme name stored in the settings, where "" is the default theme.
THEMES = {
    "": Theme(),
    "picnic": Theme(
        "boater", ("#fff1c9", "#c9873a"), ("#ffd0cc", "#f4796f", "#e2504c", "#c0383a", "#8c2028")
    ),
    "seaside": Theme(
        "sailor", ("#a5dcff", "#3a7fc4"), ("#ffffff", "#fff4d6", "#f3dfae", "#dcbf84", "#9a7a42")
    ),
    "blossom": Theme(
        "flower", ("#ffd0e2", "#d4628f"), ("#b98a7c", "#94604f", "#7a4a3c", "#61382e", "#40221c")
    ),
    "snow": Theme("bobble", ("#e6f4ff", "#6f9ac4"), ("#ffffff", "#ffffff", "#e4f0fb", "#bfd6ee", "#6f9ac4")),
    "space": Theme("aerial", ("#cdb8ff", "#7a55d6"), ("#e8ecf8", "#b4bcd4", "#8f98b8", "#6c7598", "#41476a")),
}
