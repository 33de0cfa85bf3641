"""SVG markup for an arena's floor and obstacles, at any size.

The unit is the world unit, y points down, and each outline's outer edge is the collision shape's. The wood
and glass colours are those of bowl.svg, so `apply_palette` recolours them for a theme.
"""

from math import cos, sin, tau

from game.rendering.svg_assets import ViewBox
from game.rules.arena import (
    BASKET_DEPTH_RATIO,
    PLANK_RADIUS,
    FloorShape,
    ObstacleKind,
    Point,
    list_floor_points,
)

type Drawing = tuple[ViewBox, str]  # a view box and its markup

_MARGIN = 2  # transparent, so that filtering smooths the edges of a rotated sprite
_OUTLINE_WIDTH = 1.8
_HIGHLIGHT, _LIGHT_WOOD, _WOOD, _DARK_WOOD, _OUTLINE = "#ffe4a8", "#f7c672", "#e8a64c", "#cc8034", "#9a5a22"
_GLASS, _GLASS_OUTLINE = "#a4ece4", "#459c9e"
# A basket is an objective and a bumper behaves differently, so their colours are the same in every theme.
_LIGHT_WICKER, _WICKER, _DARK_WICKER, _WICKER_OUTLINE = "#f6d089", "#dba457", "#b57836", "#74421a"
_BUMPER_BLUE, _BUMPER_OUTLINE = "#3f8cf0", "#1c4796"


def build_floor_drawing(floor: FloorShape, width: int) -> Drawing:
    """Return a wooden floor of boards under a rail. The origin is the bowl's bottom left corner."""
    points = list_floor_points(floor, width)
    height = max(y for _, y in points)
    surface = "M" + "L".join(f"{x:.1f} {-y:.1f}" for x, y in points)

    def build_layer(depth: float, colour: str) -> str:
        """Fill from `depth` below the surface. The view box clips the lower edge."""
        return f'<path d="{surface}V40H0z" transform="translate(0 {depth})" fill="{colour}"/>'

    joints = nails = grain = ""
    board_count = 2 * round(width / 80)
    for index in range(1, 2 * board_count):
        x = width * index / (2 * board_count)
        top = _interpolate_height(points, x) - 15
        if index % 2 == 0:
            joints += f"M{x} {-top - 1}V20"
        else:
            nails += f"M{x} {-top - 7}h.1"
            if top > 26:
                grain += f"M{x - 7} {8 - top}q3 {top / 4} 0 {top / 2}M{x + 8} -6v{-top / 3}"
    layers = (
        (0, _OUTLINE),
        (2, _HIGHLIGHT),
        (4.5, _LIGHT_WOOD),
        (12, _OUTLINE),
        (13.5, _DARK_WOOD),
        (18, _WOOD),
    )
    markup = "".join(build_layer(*layer) for layer in layers)
    markup += _build_stroke(joints, _OUTLINE, 1.4, 0.7) + _build_stroke(grain, _OUTLINE, 1.2, 0.3)
    markup += _build_stroke(nails, _OUTLINE, 2.6, 0.7)
    return (0, -height - _MARGIN, width, height + _MARGIN + 1), markup


def build_obstacle_drawing(kind: ObstacleKind, size: int) -> Drawing:
    """Return an obstacle at the angle 0. The origin is its `x` and `y`."""
    half_width = half_height = size + PLANK_RADIUS + _MARGIN
    match kind:
        case ObstacleKind.PEG:
            half_width = half_height = size + _MARGIN
            markup = _build_peg(size)
        case ObstacleKind.BUMPER:
            half_width = half_height = size + _MARGIN
            markup = _build_bumper(size)
        case ObstacleKind.PLANK:
            half_height, markup = PLANK_RADIUS + _MARGIN, _build_plank(size)
        case ObstacleKind.WHEEL:
            markup = _build_wheel(size)
        case ObstacleKind.BASKET:
            depth, padding = BASKET_DEPTH_RATIO * size, PLANK_RADIUS + _MARGIN
            view_box = -half_width, -depth - padding, 2 * half_width, depth + 2 * padding
            return view_box, _build_basket(size, depth)
    return (-half_width, -half_height, 2 * half_width, 2 * half_height), markup


def _interpolate_height(points: list[Point], x: float) -> float:
    index = next(index for index, point in enumerate(points) if point[0] > x)
    (x1, y1), (x2, y2) = points[index - 1 : index + 1]
    return y1 + (y2 - y1) * (x - x1) / (x2 - x1)


def _build_stroke(path: str, colour: str, width: float, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _build_circle(radius: float, colour: str, offset: float = 0, opacity: float = 1) -> str:
    """`offset` moves the centre towards the upper left, where the light is."""
    return f'<circle cx="{-offset}" cy="{-offset}" r="{radius}" fill="{colour}" opacity="{opacity}"/>'


def _build_capsule(path: str, colour: str, outline_colour: str) -> str:
    fill_width = 2 * (PLANK_RADIUS - _OUTLINE_WIDTH)
    return _build_stroke(path, outline_colour, 2 * PLANK_RADIUS) + _build_stroke(path, colour, fill_width)


def _build_highlight(radius: float, colour: str, width: float) -> str:
    """Return an arc of `radius` at the upper left."""
    path = f"M{-0.94 * radius} {-0.34 * radius}A{radius} {radius} 0 0 1 {-0.34 * radius} {-0.94 * radius}"
    return _build_stroke(path, colour, width, 0.9)


def _build_peg(radius: int) -> str:
    """Return a glass knob with a screw. In some themes a wooden one would have a fruit's colour."""
    inner_radius, slot = radius - _OUTLINE_WIDTH, min(radius / 6, 2.6)
    return (
        _build_circle(radius, _GLASS_OUTLINE)
        + _build_circle(inner_radius, _GLASS)
        + _build_circle(inner_radius, _GLASS_OUTLINE, opacity=0.35)
        + _build_circle(0.84 * inner_radius, _GLASS, offset=0.11 * inner_radius)
        + _build_highlight(0.72 * inner_radius, "#fff", 0.8 + radius / 10)
        + _build_circle(2.3 * slot, _GLASS_OUTLINE)
        + _build_stroke(f"M{-slot} {slot}L{slot} {-slot}", "#fff", 0.8 * slot)
    )


def _build_bumper(radius: int) -> str:
    """Return a pinball bumper: a ring of lamps around a star. It is blue because no fruit is."""
    lamps = "".join(
        f"M{0.76 * radius * sin(tau * index / 10):.2f} {0.76 * radius * cos(tau * index / 10):.2f}h.2"
        for index in range(10)
    )
    star = "M0-10L3-4 9.5-3 4.8 1.6 5.9 8 0 5-5.9 8-4.8 1.6-9.5-3-3-4z"
    return (
        _build_circle(radius, _BUMPER_OUTLINE)
        + _build_circle(radius - _OUTLINE_WIDTH, _BUMPER_BLUE)
        + _build_stroke(lamps, "#fff", 0.17 * radius)
        + _build_circle(0.6 * radius, _BUMPER_OUTLINE)
        + _build_circle(0.6 * radius - 1.3, "#bfe2ff")
        + _build_circle(0.53 * radius - 1.3, "#fff", 0.04 * radius)
        + f'<path d="{star}" transform="scale({radius / 24})" fill="#ffd23e" stroke="#d07a10" '
        'stroke-width="1.6" stroke-linejoin="round"/>'
    )


def _build_plank(half_length: int) -> str:
    grain = "".join(
        f"M{x} {0.2 + index % 2}q7-1.2 14 0t12 0"
        for index, x in enumerate(range(10 - half_length, half_length - 32, 44))
    )
    return (
        _build_capsule(f"M{-half_length} 0H{half_length}", _HIGHLIGHT, _OUTLINE)
        + _build_stroke(f"M{-half_length} 1.4H{half_length}", _WOOD, 5.6)
        + _build_stroke(f"M{-half_length} .2H{half_length}", _LIGHT_WOOD, 3.6)
        + _build_stroke(grain, _OUTLINE, 1, 0.45)
        + _build_stroke(f"M{-half_length} 0h.1M{half_length} 0h.1", _OUTLINE, 3.4)
    )


def _build_wheel(radius: int) -> str:
    """Return four paddles with glass-coloured blades. A faint dashed circle shows their reach."""
    blade_start = 0.55 * radius
    markup = (
        f'<circle r="{radius}" fill="none" stroke="{_GLASS_OUTLINE}" stroke-width="1.6" opacity=".45" '
        f'stroke-dasharray="{tau * radius / 96} {tau * radius / 48}"/>'
    )
    paddle = (
        _build_capsule(f"M0 0H{radius}", _LIGHT_WOOD, _OUTLINE)
        + _build_stroke(f"M0 2.4H{radius}", _WOOD, 3)
        + _build_capsule(f"M{blade_start} 0H{radius}", _GLASS, _GLASS_OUTLINE)
        + _build_stroke(f"M{blade_start} -1.6H{radius}", "#fff", 1.8, 0.9)
    )
    markup += "".join(f'<g transform="rotate({degrees})">{paddle}</g>' for degrees in range(0, 360, 90))
    # No fruit fits far enough into the corner between two paddles to overlap this hub.
    markup += _build_circle(12, _OUTLINE) + _build_circle(12 - _OUTLINE_WIDTH, _LIGHT_WOOD)
    return (
        markup
        + _build_circle(6.5, _GLASS_OUTLINE)
        + _build_circle(4.5, _GLASS)
        + _build_circle(1.8, _OUTLINE)
    )


def _build_basket(half_width: int, depth: float) -> str:
    """Return a basket in cross-section: a woven back, and the plaited sides and bottom that fruit touches.

    The back's upper edge is concave, so that it does not look like a lid.
    """
    column_count, row_count = max(3, round(half_width / 8)), max(3, round(depth / 9))
    column_width, sag = 2 * half_width / column_count, depth / 4
    strands = ["", ""]  # those behind a stake, and those in front of one
    stakes = ""
    for column_index in range(column_count):
        left = column_index * column_width - half_width
        left_height, centre_height, right_height = (
            depth - sag * (1 - (x / half_width) ** 2)
            for x in (left + 2.5, left + column_width / 2, left + column_width - 2.5)
        )
        stakes += f"M{left + column_width / 2:.1f} 0V{-centre_height:.1f}"
        for row_index in range(row_count):
            fraction = (row_index + 0.4) / row_count
            strands[(row_index + column_index) % 2] += (
                f"M{left + 2.5:.1f} {-left_height * fraction:.1f}"
                f"l{column_width - 5:.1f} {(left_height - right_height) * fraction:.1f}"
            )
    strand_width = (depth - sag) / row_count - 0.6
    plait = "".join(
        f"M{x - 3} {-y}l6-3" for x in (-half_width, half_width) for y in range(4, int(depth) - 3, 6)
    )
    plait += "".join(f"M{x} 3l3-6" for x in range(3 - half_width, half_width - 3, 6))
    edge = f"M{-half_width} {-depth}Q0 {2 * sag - depth} {half_width} {-depth}"
    ends = f"M{-half_width} {-depth}h.1M{half_width} {-depth}h.1"
    return (
        f'<path d="{edge}V0H{-half_width}z" fill="#96602a"/>'
        + _build_stroke(strands[0], _DARK_WICKER, strand_width)
        + _build_stroke(stakes, _WICKER, 2.6)
        + _build_stroke(strands[1], _WICKER, strand_width)
        + _build_stroke(edge, _WICKER_OUTLINE, 5)
        + _build_stroke(edge, _LIGHT_WICKER, 2.6)
        + _build_capsule(f"M{-half_width} {-depth}V0H{half_width}V{-depth}", _LIGHT_WICKER, _WICKER_OUTLINE)
        + _build_stroke(plait, _DARK_WICKER, 1.5)
        + _build_capsule(ends, "#f4796f", "#8c2028")
    )
