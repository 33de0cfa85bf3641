"""`./build.sh duels`: win rates between the computer's difficulty levels, with unlimited search time."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from game.ai.opponent import SEARCH_BY_DIFFICULTY
from game.rules.game_config import GameConfig
from game.rules.registry import SELECTABLE_MODES
from game.simulation.game import Game

MIN_STRONGER_WIN_RATE = 0.65
MAX_EQUAL_WIN_RATE = 0.6


def play_duel(difficulties, seed):
    """Play one duel and return both scores. `difficulties[0]` moves first."""
    game = Game.from_config(GameConfig(SELECTABLE_MODES["duel"], seed))
    while not game.is_over:
        if game.is_at_rest:
            search = SEARCH_BY_DIFFICULTY[difficulties[game.current_player_index]](game)
            game.request_aim([x for x in search if x is not None][-1])
            game.request_drop()
        game.step()
        game.drain_events()
    return game.scores


def compute_score_margin(difficulties, seed):
    """Return the lead of `difficulties[0]`. Unequal difficulties swap turn order on odd seeds."""
    sign = -1 if seed % 2 and difficulties[0] != difficulties[1] else 1
    first_score, second_score = play_duel(difficulties[::sign], seed)
    return sign * (first_score - second_score)


def main():
    parser = argparse.ArgumentParser(prog="./build.sh duels", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games per pair of levels")
    parser.add_argument("--level", type=int, choices=SEARCH_BY_DIFFICULTY, action="append")
    parser.add_argument("--jobs", type=int, help="parallel games (default: one per core)")
    options = parser.parse_args()
    missed_targets = []
    print("| Levels | Games | First level wins | Second level wins |\n|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for level in options.level or SEARCH_BY_DIFFICULTY:
            for other_level in (
                other_level for other_level in (level - 1, level) if other_level in SEARCH_BY_DIFFICULTY
            ):
                margins = list(
                    pool.map(partial(compute_score_margin, (level, other_level)), range(options.games))
                )
                win_rate, loss_rate = (
                    sum(sign * margin > 0 for margin in margins) / len(margins) for sign in (1, -1)
                )
                print(
                    f"| {level} against {other_level} | {len(margins)} | {win_rate:.0%} | {loss_rate:.0%} |",
                    flush=True,
                )
                if (
                    max(win_rate, loss_rate) > MAX_EQUAL_WIN_RATE
                    if other_level == level
                    else win_rate < MIN_STRONGER_WIN_RATE
                ):
                    missed_targets.append(f"Level {level} against {other_level} is off target")
    sys.exit("\n".join(missed_targets) or None)


if __name__ == "__main__":
    main()
