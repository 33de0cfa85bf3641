"""The level code: round trips, its length, each limit, titles, fuzzing, and levels at the limits."""

from random import Random

import pytest

from game.features.puzzles import limits
from game.features.puzzles.attempt import AttemptStatus, PuzzleAttempt
from game.features.puzzles.campaign import LEVELS
from game.features.puzzles.level_codec import decode_puzzle, encode_puzzle, format_level_fragment
from game.features.puzzles.puzzle import Objective, ObjectiveKind, Puzzle, PuzzleFruit
from game.replay.codec import NewerLinkError
from game.replay.frames import LinkError, decode_frame, encode_frame, pack_varints, unpack_varints
from game.rules.arena import Arena, FloorShape, Obstacle, ObstacleKind
from game.rules.registry import LATEST_RULES, RELEASED_RULES
from game.tasks import run_to_completion
from tests.support.level_factory import SAMPLE_PUZZLE, create_level_link, create_raw_code
from tests.support.page_sources import LANGUAGE_CODES, read_strings

LARGEST_PUZZLE = Puzzle(
    Objective(ObjectiveKind.CHAIN, limits.MAX_CHAIN_LENGTH),
    sequence=(0,) * limits.MAX_SEQUENCE_LENGTH,
    drop_limit=limits.MAX_DROP_LIMIT,
    fruit=tuple(
        PuzzleFruit(11 * (index % 2), 130 + 33 * (index % 11), 130 + 33 * (index // 11))
        for index in range(limits.MAX_FRUIT_COUNT)
    ),
    arena=Arena(
        FloorShape.ROUND,
        (Obstacle(ObstacleKind.WHEEL, 250, 250, 150, -30),) * limits.MAX_WHEEL_COUNT
        + (Obstacle(ObstacleKind.BUMPER, 250, 250, 80),)
        * (limits.MAX_OBSTACLE_COUNT - limits.MAX_WHEEL_COUNT),
    ),
    width=limits.MAX_WIDTH,
    danger_line_y=limits.MAX_DANGER_LINE_Y,
    solution=(limits.MAX_WIDTH,) * limits.MAX_DROP_LIMIT,
    title="🍉" * limits.MAX_TITLE_LENGTH,
)


def get_error_key(code):
    with pytest.raises(LinkError) as raised:
        decode_puzzle(code)
    return raised.value.args[0]


def test_the_numbers_of_the_first_format_keep_their_meaning():
    code = create_raw_code(
        floor=[3], solution=[1, 99], fruit=[1, 11, 50, 60], obstacles=[1, 2, 70, 80, 40, 330], title=[1, 233]
    )
    arena = Arena(FloorShape.FUNNEL, (Obstacle(ObstacleKind.PLANK, 70, 80, 40, -30),))
    expected = Puzzle(
        Objective(ObjectiveKind.GROW, 4),
        (3,),
        3,
        (PuzzleFruit(11, 50, 60),),
        arena,
        solution=(99,),
        title="é",
    )
    assert (decode_puzzle(code), encode_puzzle(expected)) == (expected, code)


def test_a_level_in_each_released_box_round_trips():
    for rules in (rules for rules in RELEASED_RULES if not rules.planet):
        puzzle = SAMPLE_PUZZLE._replace(
            solution=(), base_rules=rules, width=rules.width, danger_line_y=rules.danger_line_y
        )
        assert decode_puzzle(encode_puzzle(puzzle)) == puzzle


def test_a_level_link_with_planet_as_its_base_rules_is_refused():
    base_rules = LATEST_RULES["planet"]
    assert get_error_key(create_raw_code(rules=[base_rules.version, base_rules.link_id])) == "limit.value"


def test_every_campaign_level_round_trips_in_a_link_of_under_900_characters():
    for level in LEVELS:
        assert decode_puzzle(encode_puzzle(level.puzzle)) == level.puzzle, level.level_id
        assert len(create_level_link(level.puzzle)) < 900, level.level_id


def test_the_largest_level_round_trips_in_a_segmented_link_of_under_1700_characters():
    fragment = format_level_fragment(encode_puzzle(LARGEST_PUZZLE))
    assert fragment.startswith("level=H")
    assert len(fragment) < 1700
    assert decode_puzzle(fragment.removeprefix("level=") + "-trailing") == LARGEST_PUZZLE


@pytest.mark.parametrize(
    ("fields", "expected_key"),
    [
        ({"fruit": [151]}, "limit.fruit"),
        ({"fruit": [2**60]}, "limit.fruit"),
        ({"fruit": [150, *[11, 100, 100] * 150]}, "limit.overlap"),
        ({"obstacles": [25]}, "limit.obstacles"),
        ({"obstacles": [5, *[3, 100, 100, 50, 360] * 5]}, "limit.obstacles"),
        ({"sequence": [0]}, "limit.drops"),
        ({"sequence": [13]}, "limit.drops"),
        ({"solution": [13]}, "limit.drops"),
        ({"drop_limit": [0]}, "limit.drops"),
        ({"drop_limit": [13]}, "limit.drops"),
        ({"title": [41]}, "limit.title"),
        ({"bowl": [199, 420]}, "limit.value"),
        ({"bowl": [501, 420]}, "limit.value"),
        ({"bowl": [340, 601]}, "limit.value"),
        ({"objective": [0, 11]}, "limit.value"),
        ({"objective": [2, 13]}, "limit.value"),
        ({"sequence": [1, 14]}, "limit.value"),
        ({"solution": [1, 341]}, "limit.value"),
        ({"fruit": [1, 14, 0, 0]}, "limit.value"),
        ({"fruit": [1, 0, 341, 0]}, "limit.value"),
        ({"fruit": [1, 0, 0, 901]}, "limit.value"),
        ({"obstacles": [1, 0, 100, 100, 0, 360]}, "limit.value"),
        ({"obstacles": [1, 2, 100, 100, 251, 360]}, "limit.value"),
        ({"obstacles": [1, 2, 100, 100, 50, 721]}, "limit.value"),
        ({"title": [1, 0x110000]}, "link.garbled"),
        ({"title": []}, "link.garbled"),
        ({"title": [0, 0]}, "link.garbled"),
    ],
)
def test_a_code_beyond_a_limit_is_refused_with_its_cause(fields, expected_key):
    assert get_error_key(create_raw_code(**fields)) == expected_key


@pytest.mark.parametrize(
    "fields",
    [
        {"format": [2]},
        {"rules": [99, 0]},
        {"floor": [6]},
        {"objective": [5, 0]},
        {"obstacles": [1, 5, 0, 0, 9, 0]},
    ],
)
def test_an_unknown_format_rule_set_or_kind_is_reported_as_newer(fields):
    with pytest.raises(NewerLinkError):
        decode_puzzle(create_raw_code(**fields))


def test_a_level_beyond_a_limit_or_with_unreleased_rules_is_not_encoded():
    unreleased_rules = SAMPLE_PUZZLE.base_rules._replace(width=301)
    for fields in (
        {"drop_limit": 13},
        {"fruit": (PuzzleFruit(0, -1, 20),)},
        {"base_rules": unreleased_rules},
    ):
        with pytest.raises(limits.LimitError):
            encode_puzzle(SAMPLE_PUZZLE._replace(**fields))


@pytest.mark.parametrize("language", LANGUAGE_CODES)
def test_the_messages_state_the_limits(language):
    strings = read_strings(language)
    for key, limit in (
        ("limit.fruit", limits.MAX_FRUIT_COUNT),
        ("limit.obstacles", limits.MAX_OBSTACLE_COUNT),
        ("limit.drops", limits.MAX_DROP_LIMIT),
        ("limit.title", limits.MAX_TITLE_LENGTH),
    ):
        assert str(limit) in strings[key]


@pytest.mark.parametrize(
    ("title", "expected_title"),
    [
        ("<b>{count}</b> &amp;", "<b>{count}</b> &amp;"),
        ("👨\u200d👩\u200d👧 すいか שלום", "👨\u200d👩\u200d👧 すいか שלום"),
        ("a\u202eb\u2066c\u200f", "a b c"),
        ("\0a\r\n\tb\x85\u2028\ud800", "a b"),
    ],
)
def test_a_title_loses_only_control_and_bidirectional_characters(title, expected_title):
    assert decode_puzzle(create_raw_code(title=[len(title), *map(ord, title)])).title == expected_title
    assert decode_puzzle(encode_puzzle(SAMPLE_PUZZLE._replace(title=title))).title == expected_title


def test_every_truncation_is_reported_as_cut_off_and_every_substitution_is_refused():
    code = encode_puzzle(SAMPLE_PUZZLE)
    for index, character in enumerate(code):
        assert get_error_key(code[:index]) == "link.cut_off"
        altered_code = code[:index] + ("B" if character != "B" else "C") + code[index + 1 :]
        assert get_error_key(altered_code) in ("link.garbled", "link.cut_off")


def mutate_code(code, rng):
    """Replace, insert or delete a few numbers of `code`, and recompute its checksum."""
    numbers = list(unpack_varints(decode_frame(code)))
    for _ in range(rng.randint(1, 3)):
        index, value = rng.randrange(len(numbers)), rng.randrange(rng.choice([2, 15, 15, 500, 1000, 2**63]))
        numbers[index : index + rng.choice([0, 1, 1, 1, 1])] = [value] * rng.choice([0, 1, 1, 1, 1])
    return encode_frame(bytes(pack_varints(numbers)))


def test_a_fuzzed_code_is_refused_with_a_message_or_round_trips_and_reaches_rest():
    rng, strings, puzzles = Random(1), read_strings("en"), []
    obstacles = tuple(Obstacle(kind, 50 + 60 * kind, 150, 30) for kind in ObstacleKind)
    code = encode_puzzle(SAMPLE_PUZZLE._replace(arena=Arena(FloorShape.HILL, obstacles), title="é"))
    for index in range(6000):
        fuzzed_code = mutate_code(code, rng) if index % 6 else encode_frame(rng.randbytes(rng.randrange(60)))
        try:
            puzzles.append(decode_puzzle(fuzzed_code))
        except LinkError as error:
            assert error.args[0] in strings
    assert len(puzzles) > 300
    assert all(decode_puzzle(encode_puzzle(puzzle)) == puzzle for puzzle in puzzles)
    for puzzle in puzzles[:100]:
        status = run_to_completion(PuzzleAttempt(puzzle).simulate_drops(puzzle.solution))
        assert status is not AttemptStatus.MOVING


@pytest.mark.parametrize(
    "puzzle",
    [
        LARGEST_PUZZLE,
        SAMPLE_PUZZLE._replace(fruit=(PuzzleFruit(13, 100, 100),) * 35),
        SAMPLE_PUZZLE._replace(width=limits.MIN_WIDTH, sequence=(10,), solution=()),
    ],
    ids=["most obstacles and fruit", "most overlap", "fruit wider than the bowl"],
)
def test_a_drop_in_a_level_at_the_limits_ends_within_the_rest_timeout(puzzle):
    attempt = PuzzleAttempt(decode_puzzle(encode_puzzle(puzzle)))
    assert attempt.drop_fruit(100)
    rest_parameters = attempt.game.rules.rest_parameters
    for _ in range(rest_parameters.timeout_ticks + rest_parameters.check_interval_ticks):
        attempt.game.step()
    assert attempt.get_status() is not AttemptStatus.MOVING
