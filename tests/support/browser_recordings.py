"""Record bot games in a real page and replay their links, both accelerated by fast_forward.js."""

from pathlib import Path
from random import Random

from game.replay.codec import format_link_fragment
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import LATEST_RULES
from game.simulation.fixed_timestep import MAX_CATCH_UP_TICKS
from game.ui.hud.seek_bar import REPLAY_SPEEDS
from tests.support.browser_bot import drop_as_bot

WINDOW_SIZE = {"width": 500, "height": 640}
MAX_DROPS = 5000
_FOLLOW_LINK_SCRIPT = """new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(), {once: true});
    location.hash = %r;
})"""
_FRAMES_PER_CALL = 250
_REST_TICKS = 360  # the bots' limit on the time to rest
FAST_FORWARD_SCRIPT = Path(__file__).with_name("fast_forward.js").read_text()


def record_game(driver, site_url, mode, bot_name, seed, **options):
    """Start a game of `mode` and play it to the end. A duel takes no link, so its seed is random."""
    return record_rules_game(driver, site_url, LATEST_RULES[mode], bot_name, seed, **options)


def record_rules_game(driver, site_url, rules, bot_name, seed, **options):
    """As `record_game`, for any released `rules`."""
    if rules.turns:
        driver.open_page(f"{site_url}?mode={rules.mode}")
    else:
        driver.open_page(f"{site_url}#{format_link_fragment(Recording(GameConfig(rules, seed), 0))}")
    return play_to_end(driver, bot_name, seed, **options)


def play_to_end(driver, bot_name, seed, reload_every=None, max_reloads=MAX_DROPS, max_drops=None):
    """Play the open game to its end, or finish it at `max_drops`. Return its link and final state.

    The page reloads every `reload_every` drops, alternately in motion and at rest.
    """
    rng = Random(seed)
    driver.evaluate(FAST_FORWARD_SCRIPT)
    state = driver.get_state()
    rules, reload_screens = LATEST_RULES[state["mode"]], []
    for drop_count in range(1, MAX_DROPS):
        if rules.has_pocket and rng.random() < 0.3:
            driver.press_key("s")
            state = driver.get_state()
        drop_as_bot(driver, bot_name, rules, state, rng)
        if reload_every and drop_count % reload_every == 0 and len(reload_screens) < max_reloads:
            reload_screens += _reload_and_verify(driver, is_moving=len(reload_screens) % 2 == 0)
        state = _advance_to_next_drop(driver, rules, rng)
        if drop_count == max_drops and state["screen"] != "over":
            driver.press_key("p")
            driver.click_element("#pause [data-action=new-game]")
            driver.click_element("#ask-middle")
            state = driver.wait_until("s.screen === 'over'")
        if state["screen"] == "over":
            break
    assert state["screen"] == "over", f"The game did not end in {MAX_DROPS} drops."
    run_until_idle(driver)
    link = "#" + state["replayUrl"].partition("#")[2]
    return {
        "mode": rules.mode,
        "bot": bot_name,
        "seed": seed,
        "reloads": reload_screens,
        "link": link,
        "end": get_final_state(state),
    }


def _advance_to_next_drop(driver, rules, rng):
    """Advance at a random frame rate to just after the cooldown or, one time in ten, to rest."""
    ticks_per_frame = rng.randint(1, MAX_CATCH_UP_TICKS)
    rest_frame_count = _REST_TICKS // 2 // ticks_per_frame if rules.time_limit_ticks else _FRAMES_PER_CALL
    frame_count = rest_frame_count if rng.random() < 0.1 else rng.randint(32, 44) // ticks_per_frame
    while True:
        state = driver.evaluate(f"fastForward({frame_count}, {ticks_per_frame}), melonDrop.state()")
        if (state["held"] is not None and not state.get("turn")) or state["screen"] != "playing":
            assert state["screen"] in ("playing", "over"), state
            return state
        frame_count = 8 if "turn" in state else 1


def _reload_and_verify(driver, is_moving):
    """Reload and assert that the game is unchanged. Return `[screen]`, or `[]` if it is over."""
    if is_moving:
        driver.evaluate("fastForward(17, 1)")
    else:
        _run_until_rest(driver)
    before = driver.get_state()
    if before["screen"] == "over":
        return []
    after = driver.reload_page()
    is_paused = is_moving or bool(LATEST_RULES[before["mode"]].time_limit_ticks)
    assert after["screen"] == ("paused" if is_paused else "playing")
    assert get_final_state(after) == get_final_state(before), "The reload changed the game."
    driver.evaluate(FAST_FORWARD_SCRIPT)
    if is_paused:
        driver.press_key("p")
    return [after["screen"]]


def _run_until_rest(driver):
    """Under a time limit the page is never idle, so run `_REST_TICKS` instead."""
    if LATEST_RULES[driver.get_state()["mode"]].time_limit_ticks:
        driver.evaluate(f"fastForward({_REST_TICKS // MAX_CATCH_UP_TICKS}, {MAX_CATCH_UP_TICKS})")
    else:
        run_until_idle(driver)


def run_until_idle(driver):
    """Run frames until the page requests no more."""
    while driver.evaluate(f"fastForward({_FRAMES_PER_CALL}, {MAX_CATCH_UP_TICKS})") == _FRAMES_PER_CALL:
        pass


def follow_link(driver, link):
    """Open the fragment `link` without a page load."""
    driver.evaluate(_FOLLOW_LINK_SCRIPT % link)


def get_final_state(state):
    pile = [[fruit["tier"], fruit["x"], fruit["y"]] for fruit in state["fruit"]]
    return {"tick": state["tick"], "score": state["score"], "pile": pile}


def replay_link(driver, site_url, link, speeds=REPLAY_SPEEDS):
    """Open `link` and return its final states: from seeking, and from playback at each of `speeds`."""
    if driver.evaluate("'fastForward' in window"):  # reuse the page: a load takes longer than a replay
        follow_link(driver, link)
    else:
        driver.open_page(site_url + link)
        driver.evaluate(FAST_FORWARD_SCRIPT)
    assert driver.get_state()["screen"] == "replay"
    for scrubber_value in ("0", "scrubber.max"):
        driver.evaluate(f"scrubber.value = {scrubber_value}, scrubber.dispatchEvent(new Event('input'))")
        run_until_idle(driver)
    final_states = {"seek": get_final_state(driver.get_state())}
    for speed in speeds:
        driver.click_element(f"#speed-{speed}")
        driver.wait_until("s.tick === 0")
        ticks = driver.evaluate("fastForward(5, 1), melonDrop.state().tick")
        assert 5 * speed <= ticks <= 8 * speed, f"Five frames at {speed}x advanced {ticks} ticks."
        run_until_idle(driver)
        final_states[f"{speed}x"] = get_final_state(driver.get_state())
    assert (errors := driver.get_errors()) == [], errors
    return final_states


def describe_differences(recorded, replayed):
    """Return a message for each field that differs between two final states."""
    differences = [
        f"{name} {replayed[name]}, expected {recorded[name]}"
        for name in ("tick", "score")
        if replayed[name] != recorded[name]
    ]
    return (
        differences if replayed["pile"] == recorded["pile"] else [*differences, "different fruit positions"]
    )
