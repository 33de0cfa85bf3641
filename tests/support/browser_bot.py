"""Run the bots of `tests.support.bots` against a page, using only `melonDrop.state()`."""

from types import SimpleNamespace

from game.rendering.view_geometry import create_view_geometry
from tests.support.bots import BOTS


def drop_as_bot(driver, bot_name, rules, state, rng):
    """Click at the aim that the bot `bot_name` chooses for `state`."""
    view = create_view_geometry(rules)
    geometry = view.geometry
    tiers, xs, ys = ([fruit[name] for fruit in state["fruit"]] for name in ("tier", "x", "y"))
    radii = [rules.radii[tier] for tier in tiers]
    world = SimpleNamespace(tiers=tiers, xs=xs, ys=ys, heights=geometry.list_heights(xs, ys), radii=radii)
    pile = SimpleNamespace(
        find_landing_y=lambda x, radius: geometry.compute_landing_height(x, radius, xs, ys, radii)
    )
    game_stub = SimpleNamespace(
        rules=rules, geometry=geometry, current_tier=state["held"], world=world, pile=pile
    )
    x, y = geometry.get_point(BOTS[bot_name](game_stub, rng), rules.danger_line_y / 2)
    board_rect = driver.get_bounding_rect("#board")
    scale = board_rect["width"] / view.scene_size[0]
    driver.click_at(
        round(board_rect["left"] + (x - view.left_x) * scale),
        round(board_rect["bottom"] - (y - view.bottom_y) * scale),
    )
