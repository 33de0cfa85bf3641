"""The screen reader's announcements during play."""

from game.rules.game_record import GameRecord
from game.rules.registry import MARATHON
from game.simulation.events import CooldownEnded, DangerChanged, FruitMerged, PileSettled
from game.ui.feedback.announcer import Announcer
from tests.support.simulation_helpers import create_game


def create_merge(tier):
    return FruitMerged(tier, 1, 0, 0, (), 1, 1, False)


def create_announcer(game):
    return Announcer(game, GameRecord("abc", game.config))


def test_the_held_and_next_fruit_are_announced_by_the_names_of_their_mode():
    game = create_game(MARATHON)
    held, upcoming = (
        {"key": f"fruit.{MARATHON.fruit_names[tier]}"} for tier in (game.current_tier, game.next_tier)
    )
    assert create_announcer(game).handle_event(CooldownEnded(0)) == [
        {"key": "say.holding", "held": held, "next": [upcoming]}
    ]


def test_a_chain_is_announced_once_with_its_biggest_fruit_and_the_score():
    game = create_game()
    announcer = create_announcer(game)
    assert [announcer.handle_event(create_merge(tier)) for tier in (0, 3, 1)] == [[], [], []]
    game.score = 14
    assert announcer.handle_event(CooldownEnded(0))[0] == {
        "key": "say.merged",
        "fruit": {"key": "fruit.lemon"},
        "score": 14,
    }
    assert announcer.handle_event(PileSettled(1)) == []


def test_a_pair_of_watermelons_is_announced_when_the_pile_settles():
    announcer = create_announcer(create_game())
    announcer.handle_event(create_merge(10))
    assert [sentence["fruit"] for sentence in announcer.handle_event(PileSettled(1))] == [
        {"key": "fruit.watermelon"}
    ]


def test_announcements_are_deferred_until_a_warning_ends():
    game = create_game()
    announcer = create_announcer(game)
    assert [
        announcer.handle_event(event) for event in (create_merge(0), DangerChanged(True), CooldownEnded(0))
    ] == [
        [],
        [],
        [],
    ]
    assert [sentence["key"] for sentence in announcer.handle_event(DangerChanged(False))] == [
        "say.merged",
        "say.holding",
    ]


def test_the_held_fruit_is_announced_during_a_long_warning():
    game = create_game()
    announcer = create_announcer(game)
    announcer.handle_event(DangerChanged(True))
    game.tick = 90
    assert [sentence["key"] for sentence in announcer.handle_event(CooldownEnded(0))] == ["say.holding"]
