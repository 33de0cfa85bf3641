"""A campaign level in Chromium, with keys: the focus moves to the result's button and back to play."""

from game.features.puzzles.campaign import LEVELS


def test_keys_solve_a_level_undo_it_and_continue_to_the_next(desktop):
    keyboard, puzzle = desktop.page.keyboard, LEVELS[0].puzzle

    def drop_at(x):
        desktop.page.mouse.move(*desktop.get_page_point(x))
        keyboard.press("Space")
        desktop.run_until_idle()

    desktop.open_page("?puzzle=1")
    for x in puzzle.solution:
        drop_at(x)
    desktop.page.wait_for_selector("#puzzle-continue-0:focus")
    keyboard.press("z")
    assert desktop.get_state()["screen"] == "playing"
    drop_at(puzzle.solution[-1] + 1)
    desktop.page.wait_for_selector("#puzzle-continue-0:focus")
    keyboard.press("Enter")
    keyboard.press("Space")
    assert desktop.get_state()["puzzle"] == {
        "number": 2,
        "dropsLeft": LEVELS[1].puzzle.drop_limit - 1,
        "stars": 0,
    }
