"""Builds the image behind the fruit, from bowl.svg or planet.svg, for any size and theme."""

from math import tau

from game.rendering.svg_assets import BASE_HEIGHT, LIP_HEIGHT, WALL_THICKNESS, read_layers
from game.rules.parameters import Rules

SOURCE_BOWL_SIZE = 440, 590  # the interior width and rim height in bowl.svg
# Colours in bowl.svg. `Theme.glass_colours[i]` or `Theme.wood_colours[i]` replaces every colour in group i.
_SOURCE_GLASS_COLOURS = (("#a4ece4", "#7fdcd8", "#c8f4ee", "#8fe0da"), ("#459c9e", "#6cbcba"))
_SOURCE_WOOD_COLOURS = (
    ("#ffe4a8",),
    ("#f7c672", "#efb358"),
    ("#e8a64c",),
    ("#cc8034",),
    ("#9a5a22", "#a8642a", "#a8582a"),
)


def apply_palette(markup: str, palette: tuple[str, ...]) -> str:
    """Return `markup` with the glass and wood colours of bowl.svg replaced by those in `palette`."""
    colour_groups = _SOURCE_GLASS_COLOURS + _SOURCE_WOOD_COLOURS
    for source_colours, theme_colour in zip(colour_groups, palette, strict=False):
        for source_colour in source_colours:
            markup = markup.replace(source_colour, theme_colour)
    return markup


def build_bowl_svg(rules: Rules, palette: tuple[str, ...] = ()) -> str:
    """Return an SVG document of the bowl, sized for `rules`. Walls and base keep their thickness.

    `palette` is a theme's glass colours followed by its wood colours. If empty, the file's colours are kept.
    """
    source_width, source_rim_y = SOURCE_BOWL_SIZE
    extra_width, cap_offset_y = rules.width - source_width, source_rim_y - rules.rim_y
    scale_y = rules.rim_y / source_rim_y
    base_scale_x = 1 + extra_width / (source_width + 2 * WALL_THICKNESS)
    layer_transforms = {
        "glass": f"scale({rules.width / source_width} {scale_y})",
        "left": f"scale(1 {scale_y})",
        "right": f"translate({extra_width}) scale(1 {scale_y})",
        "left-cap": f"translate(0 {cap_offset_y})",
        "right-cap": f"translate({extra_width} {cap_offset_y})",
        "base": f"translate(-{WALL_THICKNESS}) scale({base_scale_x} 1) translate({WALL_THICKNESS})",
        "heart": f"translate({extra_width / 2})",
    }
    layers = read_layers("bowl")
    markup = layers["glass"].partition("<g>")[0]  # the gradient definitions, which prefix every layer
    for layer_name, transform in layer_transforms.items():
        markup += f'<g transform="{transform}">{layers[layer_name].partition("<g>")[2]}'
    lip_y = rules.rim_y + LIP_HEIGHT
    view_box = f"-{WALL_THICKNESS} -{lip_y} {rules.width + 2 * WALL_THICKNESS} {lip_y + BASE_HEIGHT}"
    attributes = f'xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" preserveAspectRatio="none"'
    return f"<svg {attributes}>{apply_palette(markup, palette)}</svg>"


def build_planet_svg(rules: Rules, half_size: int, palette: tuple[str, ...]) -> str:
    """Return an SVG document of the sky, atmosphere and orbit, which extends `half_size` from the core."""
    layers = read_layers("planet")
    markup = layers["sky"].partition("<g>")[0]
    for layer_name, scale in (("sky", half_size / 500), ("atmosphere", rules.danger_line_y / 100)):
        markup += f'<g transform="scale({scale})">{layers[layer_name].partition("<g>")[2]}'
    dash_length = tau * rules.spawn_y / 144
    markup += (
        f'<circle r="{rules.spawn_y}" fill="none" stroke="#cdd6ff" stroke-width="3" opacity=".5" '
        f'stroke-linecap="round" stroke-dasharray="{dash_length:.3f} {dash_length:.3f}"/>'
    )
    view_box = f"-{half_size} -{half_size} {2 * half_size} {2 * half_size}"
    attributes = f'xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}"'
    return f"<svg {attributes}>{apply_palette(markup, palette)}</svg>"
