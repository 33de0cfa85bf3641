"""One round: two games in lockstep, the attacks between them, and who has won."""

from functools import partial
from typing import NamedTuple

from game.features.versus import rules as versus_rules
from game.features.versus.rules import MatchConfig, Variant
from game.rules.aim import clamp_aim
from game.rules.fruit_sequence import get_random_fraction
from game.rules.game_result import find_leader
from game.simulation.events import FruitMerged
from game.simulation.game import Game
from game.simulation.moves import STONE_INTERVAL_TICKS, Move, MoveType
from game.simulation.snapshot import Snapshot


class AttackLaunched(NamedTuple):
    """A merge at (`x`, `y`) in the bowl of `player_index` has cancelled incoming stones, or sent some."""

    player_index: int
    x: float
    y: float
    cancelled_count: int
    sent_count: int


class RoundSnapshot(NamedTuple):
    games: tuple[Snapshot, ...]
    pending_stones: tuple[tuple[int, ...], ...]


class VersusRound:
    """Its state follows from the config, the round's index and each player's DROP and RESTORE moves."""

    def __init__(self, config: MatchConfig, round_index: int, snapshot: RoundSnapshot | None = None) -> None:
        """With a `snapshot`, each game logs a RESTORE move."""
        self.config = config
        self.round_index = round_index
        game_config = config.create_game_config(round_index)
        self.games = tuple(
            Game.from_save(snapshot.games[index]) if snapshot else Game.from_config(game_config)
            for index in range(2)
        )
        # For each player, the tick at which each incoming stone is due, earliest first.
        self.pending_stones = [list(ticks) for ticks in (snapshot.pending_stones if snapshot else ((), ()))]
        self._attacks: list[AttackLaunched] = []
        self._merges: list[tuple[int, FruitMerged]] = []  # of the current tick, with the player's index
        if config.variant is Variant.ATTACK:
            for index, game in enumerate(self.games):
                game.on_merge = partial(_append_merge, self._merges, index)

    @property
    def tick(self) -> int:
        return self.games[0].tick

    @property
    def is_over(self) -> bool:
        return self.games[0].is_over or self.games[1].is_over

    @property
    def winner_index(self) -> int | None:
        """None for a draw. Requires `is_over`.

        An overflow loses in either variant. If both games end on one tick, the higher score wins.
        """
        first, second = self.games
        if first.is_over != second.is_over:
            return int(first.is_over)
        return find_leader((first.score, second.score))

    def get_auto_drop_ticks(self, player_index: int) -> int:
        """Return the ticks until that player's fruit drops by itself."""
        hold_start_tick = self.games[player_index].move_log.cooldown_end_tick
        return hold_start_tick + self.config.get_hold_limit_ticks(hold_start_tick) - self.tick

    def step(self) -> None:
        """Advance both games by one tick. Call it after each player's controller has made its moves."""
        if self.is_over:
            return
        for index in range(2):
            self._enforce_hold_limit(index)
            self._release_due_stone(index)
        for game in self.games:
            game.step(is_clock_forced=True)
        if self._merges:
            self._launch_attacks()

    def drain_attacks(self) -> list[AttackLaunched]:
        attacks, self._attacks = self._attacks, []
        return attacks

    def create_snapshot(self) -> RoundSnapshot:
        return RoundSnapshot(
            tuple(game.create_snapshot() for game in self.games), tuple(map(tuple, self.pending_stones))
        )

    def _enforce_hold_limit(self, player_index: int) -> None:
        """The penalty is queued on the tick before the drop, which a replay applies as an ordinary move."""
        game, remaining_ticks = self.games[player_index], self.get_auto_drop_ticks(player_index)
        if remaining_ticks <= 0:
            game.apply_move(Move(game.tick, MoveType.DROP, round(game.aim_x)))
        elif remaining_ticks == 1 and self.config.variant is Variant.ATTACK:
            self._queue_stones(player_index, versus_rules.AUTO_DROP_STONE_COUNT)

    def _queue_stones(self, player_index: int, stone_count: int) -> None:
        pending = self.pending_stones[player_index]
        pending += [self.tick + versus_rules.ATTACK_WARNING_TICKS] * stone_count
        del pending[versus_rules.MAX_PENDING_STONE_COUNT :]

    def _release_due_stone(self, player_index: int) -> None:
        """If a fruit obstructs the seeded spawn point, the stone stays pending until the next interval."""
        game, pending = self.games[player_index], self.pending_stones[player_index]
        if pending and pending[0] <= game.tick and game.tick % STONE_INTERVAL_TICKS == 0:
            rules, tier = game.rules, len(game.rules.fruit_names)
            x = round(clamp_aim(rules, tier, rules.width * get_random_fraction(game.config.seed, game.tick)))
            if game.pile.find_landing_y(x, rules.radii[tier]) <= rules.stone_spawn_y:
                del pending[0]
                game.apply_move(Move(game.tick, MoveType.STONE, x))

    def _launch_attacks(self) -> None:
        """Both players cancel before either sends, so that the order of the bowls gives no advantage."""
        attacks = []
        for index, merge in self._merges:
            if stone_count := versus_rules.compute_stone_count(merge.tier, merge.chain_length, self.tick):
                cancelled_count = min(stone_count, len(self.pending_stones[index]))
                del self.pending_stones[index][:cancelled_count]
                attacks.append(
                    AttackLaunched(index, merge.x, merge.y, cancelled_count, stone_count - cancelled_count)
                )
        self._merges.clear()
        for attack in attacks:
            self._queue_stones(1 - attack.player_index, attack.sent_count)
        self._attacks += attacks


def _append_merge(merges: list[tuple[int, FruitMerged]], player_index: int, merge: FruitMerged) -> None:
    merges.append((player_index, merge))
