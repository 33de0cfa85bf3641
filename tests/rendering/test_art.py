"""The SVG files in game/rendering/art.

Covers their format and size, each fruit's and stone's fit to its physics circle, its expressions, greyscale
contrast between adjacent tiers, the bowl's dimensions and the backdrop tiles.
"""

import io
import re
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pygame
import pytest

ART_DIRECTORY = Path(__file__).parents[2] / "game" / "rendering" / "art"
FRUIT_BY_MODE = {
    "classic": "cherry strawberry grape orange lemon apple pear peach pineapple melon watermelon",
    "doubler": "cherry grape strawberry orange lemon apple pear peach pineapple watermelon",
    "marathon": "cherry strawberry grape dekopon persimmon apple pear peach pineapple melon watermelon",
}
FRUIT_NAMES = sorted({name for names in FRUIT_BY_MODE.values() for name in names.split()})
CHARACTER_NAMES = [*FRUIT_NAMES, "pebble", "stone", "boulder"]
ADJACENT_TIER_PAIRS = sorted({pair for names in FRUIT_BY_MODE.values() for pair in pairwise(names.split())})
EXPRESSIONS = ["happy", "falling", "squeezed", "merged", "worried"]
TILE_NAMES = ["backdrop-light", "backdrop-dark"]
ALLOWED_ELEMENTS = {"svg", "defs", "g", "path", "circle", "ellipse", "rect"}
ALLOWED_ELEMENTS |= {"linearGradient", "radialGradient", "stop"}
BANNED_ATTRIBUTES = {"style", "class", "fx", "fy", "href", "clip-path", "mask", "filter"}
IMAGE_SIZE = 260  # one pixel per SVG unit
CENTRE = IMAGE_SIZE // 2


def read_svg(name: str) -> str:
    return (ART_DIRECTORY / f"{name}.svg").read_text(encoding="utf-8")


def strip_namespace(name: str) -> str:
    return name.rpartition("}")[2]


def rasterise_svg(svg: str, size: tuple[int, int]) -> pygame.Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)


@cache
def rasterise_layer(name: str, layer_name: str) -> pygame.Surface:
    """Rasterise only the top-level group `layer_name` of the file `name`."""
    svg = re.sub(r'<g id="(\w+)"[^>]*>', r'<g id="\1" display="none">', read_svg(name))
    return rasterise_svg(
        svg.replace(f'<g id="{layer_name}" display="none">', "<g>"), (IMAGE_SIZE, IMAGE_SIZE)
    )


def get_layer_mask(name: str, layer_name: str) -> pygame.Mask:
    return pygame.mask.from_surface(rasterise_layer(name, layer_name))


def create_circle_mask(radius: int) -> pygame.Mask:
    surface = pygame.Surface((IMAGE_SIZE, IMAGE_SIZE), pygame.SRCALPHA)
    pygame.draw.circle(surface, "white", (CENTRE, CENTRE), radius)
    return pygame.mask.from_surface(surface)


def compute_similarity(a: pygame.Mask, b: pygame.Mask) -> float:
    """Return the masks' intersection over union, which is 1 for identical masks."""
    overlap_area = a.overlap_area(b, (0, 0))
    return overlap_area / (a.count() + b.count() - overlap_area)


def compute_mean_luma(name: str) -> float:
    red, green, blue, _ = pygame.transform.average_color(rasterise_layer(name, "body"), consider_alpha=True)
    return 0.299 * red + 0.587 * green + 0.114 * blue


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_fruit_has_body_and_six_face_layers_with_only_happy_visible(name: str) -> None:
    svg = read_svg(name)
    assert svg.startswith('<svg xmlns="http://www.w3.org/2000/svg" viewBox="-130 -130 260 260" ')
    layer_names = [
        child.get("id") for child in ElementTree.fromstring(svg) if strip_namespace(child.tag) != "defs"
    ]
    assert layer_names == ["body", *EXPRESSIONS, "blink"]
    hidden_layer_tags = [
        f'<g id="{expression}" display="none">' for expression in (*EXPRESSIONS[1:], "blink")
    ]
    assert re.findall(r"<g id=[^>]*>", svg) == ['<g id="body">', '<g id="happy">', *hidden_layer_tags]


@pytest.mark.parametrize("name", [*CHARACTER_NAMES, "bowl", "bird", "crown", "slice", *TILE_NAMES])
def test_svg_uses_only_features_that_nanosvg_and_browsers_share(name: str) -> None:
    svg = read_svg(name).replace(' style="color-scheme:only light"', "", 1)
    for element in ElementTree.fromstring(svg).iter():
        tag = strip_namespace(element.tag)
        assert tag in ALLOWED_ELEMENTS
        assert not BANNED_ATTRIBUTES & {strip_namespace(key) for key in element.attrib}
        if tag == "g":
            assert "opacity" not in element.attrib
        if tag.endswith("Gradient"):
            assert element.get("gradientUnits") == "userSpaceOnUse"
    assert set(re.findall(r"url\(#(\w+)\)", svg)) == set(re.findall(r'Gradient id="(\w+)"', svg))


@pytest.mark.parametrize("name", [*CHARACTER_NAMES, "bowl", *TILE_NAMES])
def test_svg_file_is_within_size_budget(name: str) -> None:
    assert len(read_svg(name)) < (2000 if name in TILE_NAMES else 8500)


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_fruit_body_covers_physics_circle_with_little_overhang(name: str) -> None:
    body, circle = get_layer_mask(name, "body"), create_circle_mask(100)
    covered_area = body.overlap_area(circle, (0, 0))
    assert covered_area / circle.count() >= 0.92
    assert (body.count() - covered_area) / circle.count() <= 0.13  # allowance for leaves, stems and tips


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_fruit_body_is_not_clipped_by_view_box(name: str) -> None:
    bounds = rasterise_layer(name, "body").get_bounding_rect(min_alpha=32).move(-CENTRE, -CENTRE)
    assert pygame.Rect(-128, -128, 256, 256).contains(bounds)


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_every_expression_is_within_face_bounds(name: str) -> None:
    for expression in (*EXPRESSIONS, "blink"):
        bounds = rasterise_layer(name, expression).get_bounding_rect().move(-CENTRE, -CENTRE)
        assert bounds.width > 50, expression
        assert pygame.Rect(-70, -55, 140, 130).contains(bounds), expression


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_expressions_of_one_fruit_are_distinct(name: str) -> None:
    for a, b in combinations(EXPRESSIONS, 2):
        assert compute_similarity(get_layer_mask(name, a), get_layer_mask(name, b)) < 0.85, (a, b)


@pytest.mark.parametrize("name", CHARACTER_NAMES)
def test_blink_layer_differs_from_happy_in_eyes_but_not_mouth(name: str) -> None:
    happy, blink = (rasterise_layer(name, expression) for expression in ("happy", "blink"))
    for top, height, is_expected_equal in ((0, CENTRE + 30, False), (CENTRE + 34, 90, True)):
        pixel_bands = [
            pygame.image.tobytes(face.subsurface(0, top, IMAGE_SIZE, height), "RGBA")
            for face in (happy, blink)
        ]
        assert (pixel_bands[0] == pixel_bands[1]) == is_expected_equal


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_same_expression_differs_between_fruit(expression: str) -> None:
    for a, b in combinations(FRUIT_NAMES, 2):
        assert compute_similarity(get_layer_mask(a, expression), get_layer_mask(b, expression)) < 0.8, (a, b)


@pytest.mark.parametrize(("smaller_fruit", "larger_fruit"), ADJACENT_TIER_PAIRS)
def test_adjacent_tiers_differ_in_greyscale(smaller_fruit: str, larger_fruit: str) -> None:
    assert abs(compute_mean_luma(smaller_fruit) - compute_mean_luma(larger_fruit)) >= 15


def test_bowl_is_opaque_around_translucent_440_by_590_interior() -> None:
    svg = read_svg("bowl")
    assert 'viewBox="-14 -600 468 624" preserveAspectRatio="none"' in svg
    bowl = rasterise_svg(svg, (468, 624))
    opaque_mask = pygame.mask.from_surface(bowl)

    def get_opaque_fraction(x: int, y: int, width: int, height: int) -> float:
        return (
            opaque_mask.overlap_area(pygame.Mask((width, height), fill=True), (x + 14, y + 600))
            / width
            / height
        )

    assert get_opaque_fraction(0, -570, 440, 558) == 0
    assert get_opaque_fraction(12, -12, 416, 12) == 0
    assert get_opaque_fraction(-14, -590, 14, 590) > 0.98
    assert get_opaque_fraction(440, -590, 14, 590) > 0.98
    assert get_opaque_fraction(0, 0, 440, 24) > 0.98


@pytest.mark.parametrize("name", TILE_NAMES)
def test_backdrop_tile_is_faint_and_does_not_touch_its_edges(name: str) -> None:
    tile = rasterise_svg(read_svg(name), (240, 240))
    bounds = tile.get_bounding_rect()
    assert bounds.width > 120
    assert pygame.Rect(1, 1, 238, 238).contains(bounds)
    assert pygame.mask.from_surface(tile, 90).count() == 0
