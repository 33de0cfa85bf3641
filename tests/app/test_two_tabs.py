"""Randomised tests of two tabs on one store: play, links, races, rewinds, shares, imports and date changes.

Invariants: no game in progress is lost without a prompt, no best score decreases, a tab's URL reopens its
displayed game, no game is recorded twice, a date has one counted try, and all texts about a result agree.
A Versus match is likewise never lost, rewound or recorded twice, and its URL reopens it.
"""

import json
import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from game.features.puzzles.puzzle import PUZZLE_MODE
from game.features.versus.activity import VersusActivity
from game.features.versus.match_codec import decode_match, encode_match
from game.features.versus.start_gate import COUNTDOWN_TICKS
from game.progress.statistics import read_statistics
from game.progress.tab_conflicts import SlotOwnership
from game.replay.codec import decode_recording, encode_recording
from game.replay.recording import Recording
from game.rules.game_config import GameConfig
from game.rules.registry import CLASSIC, DOUBLER
from game.storage.keys import STORAGE_PREFIX
from game.storage.result_log import OUTCOME_FINISHED, has_outcome
from game.storage.slots import DAILY_SLOT
from tests.storage.samples import FORMAT_1_ALBUM_EXPORT, FORMAT_1_EXPORT, SET_ASIDE_EXPORT
from tests.support.app_driver import BASE_URL, AppDriver, create_link
from tests.support.fake_storage import FakeStorage
from tests.support.game_helpers import finish_game, get_link
from tests.support.level_factory import create_level_link
from tests.support.match_factory import forfeit_round

STEP_COUNT = 120
DESTRUCTIVE_BUTTONS = {"Start the new game", "Keep this one instead", "Delete"}
QUERIES = [
    *("", "?mode=classic", "?mode=marathon", "?mode=arcade", "?mode=duel", "?friend"),
    *("?daily", "?seed=11", "?seed=22", "?race", "?practice"),
    *("?mode=planet", "?mode=timed", "?mode=versus", "?versus=timed-0"),
]


def read_records(store, key_pattern):
    keys = {key.removeprefix(STORAGE_PREFIX): text for key, text in store.texts.items()}
    return {key: json.loads(text) for key, text in keys.items() if re.match(key_pattern, key)}


def read_games(store, key_pattern):
    """Return each started game whose key matches `key_pattern`, by key, as `[mode, seed, *drops]`."""
    games = {
        key: [saved["mode"], saved["seed"], *(move for move in saved["moves"] if isinstance(move[1], int))]
        for key, saved in read_records(store, key_pattern).items()
    }
    return {key: game for key, game in games.items() if game[2:]}


def read_bests(store):
    return {key: record["score"] for key, record in read_records(store, "best:").items()}


def get_displayed_game(tab):
    game = tab.game
    drops = [[move.tick, move.x] for move in game.move_log.moves if move.type == "drop"]
    return [game.rules.mode, game.config.seed, *drops]


def get_match_activity(tab):
    """Return the displayed activity if it is a live Versus match, and otherwise None."""
    return tab.session.activity if isinstance(tab.session.activity, VersusActivity) else None


def describe_match(activity):
    games = activity.round.games
    return activity.series.match_id, [(game.tick, game.drop_count, game.score) for game in games]


def is_prefix(game, later_game):
    return later_game[: len(game)] == game


@pytest.fixture(scope="module")
def links():
    """A level, two challenges, a truncated link, and replays of two dates' dailies and of seed 11."""
    today = AppDriver().current_date
    games = [("?daily", today), ("?daily", today + timedelta(1)), ("?seed=11", today)]
    replays = [
        get_link(finish_game(AppDriver(url=url, current_date=day).drop_fruit(7))) for url, day in games
    ]
    challenges = [
        create_link(Recording(GameConfig(CLASSIC, 11), 50)),
        create_link(Recording(GameConfig(DOUBLER, 22), 9)),
    ]
    return [create_level_link(), *challenges, replays[0][:20], *replays]


class Scenario:
    """Applies random actions to two tabs, and checks the invariants after each.

    The checks identify a game by its seed and its drops, independently of the game ids under test.
    """

    def __init__(self, seed, links):
        self.rng, self.links = Random(seed), links
        first_tab = AppDriver(url=QUERIES[seed % len(QUERIES)])
        self.store, self.tabs = first_tab.store, [first_tab, first_tab.open_second_tab()]
        self.exports = [FORMAT_1_EXPORT, SET_ASIDE_EXPORT, FORMAT_1_ALBUM_EXPORT]
        tomorrow_tab = AppDriver(url="?daily", current_date=first_tab.current_date + timedelta(1))
        self.exports.append(finish_game(tomorrow_tab.drop_fruit(9)).export_backup())
        self.mid_game_export = first_tab.export_backup()
        self.recorded_seeds = set()  # seeds of the random-seed games that have been recorded
        self.recorded_match_ids = set()
        self.counted_tries = {}  # the latest state of each daily's counted try, by seed
        self.final_daily_scores = {}
        self.practised_seeds = set()
        self.irreproducible_ids = set()  # games ended by `lose_game`, whose replays fail verification

    def run_step(self, actions=None):
        """Apply one of `actions`, which defaults to all of them, to a random tab."""
        index = self.rng.randrange(2)
        games, bests = read_games(self.store, "game:|aside:"), read_bests(self.store)
        game_count, previous_tab = self.count_games(), self.tabs[index]
        matches, previous_match = read_records(self.store, "match:"), get_match_activity(previous_tab)
        previous_game, previous_drop_count = previous_tab.game, previous_tab.game.drop_count
        is_random_seed = (
            previous_tab.screen in ("playing", "paused")
            and previous_tab.autosave is not None
            and not previous_tab.autosave.slot.has_known_seed
        )
        self.is_loss_accepted = self.has_imported = False
        action = self.rng.choice(
            actions or [self.play_drops] * 6 + [self.activate_random_control] * 9 + [self.finish_game] * 2
            + [self.open_tab, self.follow_link, self.paste_link, self.press_back, self.lose_game]
            + [self.rewind_game, self.continue_replay, self.start_race, self.share_result]
            + [self.export_and_import_backup] + [self.restore_mid_game_export] * 2
            + [self.advance_one_day, self.change_time_zone]
            + [AppDriver.send_storage_event] * 2
            + [AppDriver.reload_page, AppDriver.restart_browser, AppDriver.crash_and_retry]
        )  # fmt: skip
        self.tabs[index] = tab = action(previous_tab)
        remaining_games = read_games(self.store, "game:|aside:|ended:").values()
        lost_keys = {
            key for key, game in games.items() if not any(is_prefix(game, other) for other in remaining_games)
        }
        assert not lost_keys or self.is_loss_accepted, action
        assert all(read_bests(self.store)[key] >= score for key, score in bests.items())
        self.check_matches_kept(matches)
        if previous_match and previous_match.is_match_over:
            self.check_match_recorded_once(previous_match.series.match_id, game_count)
        else:
            self.check_recorded_once(previous_game, game_count, is_random_seed)
        if tab.autosave and tab.game is previous_game and tab.game.drop_count > previous_drop_count:
            self.check_daily_drop(tab)
        self.check_daily_results()
        self.check_url(tab)

    def count_games(self):
        return read_statistics(self.tabs[0].session.store).counters["games"]

    def check_matches_kept(self, previous_matches):
        ticks_by_id = {saved["id"]: saved["ticks"] for saved in read_records(self.store, "match:").values()}
        for saved in previous_matches.values():
            if saved["id"] in ticks_by_id:
                assert ticks_by_id[saved["id"]] >= saved["ticks"]
            else:
                store = self.tabs[0].session.store
                assert self.is_loss_accepted or has_outcome(store, saved["id"], OUTCOME_FINISHED)

    def check_match_recorded_once(self, match_id, previous_count):
        if not self.has_imported and (added_count := self.count_games() - previous_count):
            assert added_count == 1
            assert match_id not in self.recorded_match_ids
            self.recorded_match_ids.add(match_id)

    def check_recorded_once(self, game, previous_count, is_random_seed):
        if not self.has_imported and (added_count := self.count_games() - previous_count):
            assert added_count == 1
            assert game.is_over or self.is_loss_accepted  # replacing a daily records its result
            is_random_seed = is_random_seed and game.is_over
            assert not (is_random_seed and game.config.seed in self.recorded_seeds)
            self.recorded_seeds.update([game.config.seed] * bool(is_random_seed))
        unfinished_games = read_games(
            self.store, "game:(classic|doubler|marathon|arcade|duel|friend|planet|timed)"
        ).values()
        assert self.recorded_seeds.isdisjoint(seed for _, seed, *_ in unfinished_games)
        entries = read_records(self.store, "result:(?!challenge)").items()
        seed_counts = Counter(
            (key.split(":")[1], decode_recording(entry["replay"]).config) for key, entry in entries
        )
        assert set(seed_counts.values()) <= {1}

    def check_daily_drop(self, tab):
        """Check that all counted drops of a date extend one game, and that none follows a practice drop."""
        game, seed = get_displayed_game(tab), tab.game.config.seed
        if tab.game.rules.medal_scores and tab.get_state()["practice"]:
            self.practised_seeds.add(seed)
        elif tab.game.rules.medal_scores:
            assert seed not in self.practised_seeds | self.final_daily_scores.keys()
            assert is_prefix(self.counted_tries.get(seed, []), game)
            self.counted_tries[seed] = game

    def check_daily_results(self):
        for key, record in read_records(self.store, "daily:").items():
            seed = int(key.partition(":")[2])
            if seed in self.final_daily_scores or "open" not in record:
                assert self.final_daily_scores.setdefault(seed, record["score"]) == record["score"]

    def check_url(self, tab):
        """Check that the URL of `tab` reopens its game. Uses a copy of the store, to leave it unchanged."""
        autosave, texts = tab.send_action("check-date").autosave, dict(self.store.texts)
        if autosave and autosave.get_ownership() is not SlotOwnership.OWNED:
            # Another tab owns the slot. A prompt must open, at the latest instead of the next drop.
            drop_count = tab.game.drop_count
            assert tab.dialog or (
                tab.send_action("drop").send_storage_event().dialog == "ask"
                and tab.game.drop_count == drop_count
            )
            return
        match = get_match_activity(tab)
        if match and match.match_autosave.has_conflict:
            assert tab.dialog in ("ask", "import-review")
            return
        tab.session.save_game()
        if match:  # reverting this save would look like another tab's write
            texts = dict(self.store.texts)
        reopened = AppDriver(FakeStorage(self.store.texts), tab.url, tab.current_date)
        self.store.texts = texts
        if any(dialog.url for dialog in tab.session.dialogs.stack):
            assert reopened.url == tab.url
        elif (
            autosave
            and not tab.game.drop_count
            and autosave.slot is DAILY_SLOT
            and autosave.record.is_practice
        ):
            # A finished daily reopens its result.
            assert reopened.screen == "over" or reopened.get_state()["practice"]
        elif autosave:
            assert get_displayed_game(reopened) == get_displayed_game(tab)
            assert reopened.game.is_over == tab.game.is_over
            assert reopened.autosave.slot is autosave.slot
            # Only the most recently finished daily is stored with its ghost.
            assert reopened.autosave.record.players == autosave.record.players or autosave.is_archived
            assert reopened.get_state()["practice"] == tab.get_state()["practice"] or not tab.game.drop_count
        elif match:
            is_resumable = match.match_autosave.is_started and not match.round.is_over
            assert not is_resumable or describe_match(get_match_activity(reopened)) == describe_match(match)
        elif tab.url.startswith("#match="):
            assert reopened.session.activity.recording == decode_match(
                encode_match(tab.session.activity.recording)
            )
        elif tab.url.endswith("&review"):
            if reopened.prompt_key is None:  # another tab can make the daily pending again
                assert reopened.url == tab.url
                assert reopened.get_state()["review"] is not None
        elif tab.game.rules.mode == PUZZLE_MODE:
            assert reopened.game.rules.mode == PUZZLE_MODE
            assert not tab.url.startswith("#level=") or reopened.game.config == tab.game.config
        elif reopened.prompt_key not in ("ask.daily_tomorrow", "ask.daily_later"):
            if reopened.prompt_key == "ask.daily_link":
                reopened.press_button("Watch their game first")
            reopened_code = encode_recording(reopened.session.activity.recording)
            assert reopened_code == encode_recording(tab.session.activity.recording)

    def play_drops(self, tab):
        if tab.dialog not in (None, "pause") or tab.screen in ("over", "replay"):
            return self.activate_random_control(tab)
        if (match := get_match_activity(tab)) and match.devices:
            return self.play_friend_drops(tab)
        tab.drop_fruit().run_ticks(tab.game.cooldown_ticks).game.request_aim(self.rng.uniform(0, 400))
        return tab.send_action("drop").run_ticks(self.rng.choice([0, 5, 25, 60]))

    def play_friend_drops(self, tab):
        """Each player presses their drop key, to join or to drop, before and after any countdown."""
        if tab.dialog:
            tab.press_button("Resume")
        for _ in range(2):
            tab.press_key("s", "KeyS").press_key("ArrowDown", "ArrowDown")
            tab.run_ticks(10 if tab.session.activity.match.is_open else COUNTDOWN_TICKS + 10)
        return tab

    def lose_game(self, tab):
        if tab.send_storage_event().screen != "playing" or not (tab.autosave and tab.game.drop_count):
            return tab
        self.irreproducible_ids.add(tab.autosave.record.game_id)
        return tab.lose_game()

    def finish_match(self, tab):
        """Forfeit a round of the displayed match."""
        match = get_match_activity(tab)
        if tab.send_storage_event().screen != "playing" or not match.match_autosave.is_started:
            return self.play_drops(tab)
        self.mid_game_export = tab.export_backup()
        forfeit_round(match.round, self.rng.randrange(2))
        match.handle_round_end()
        match.save_game()
        return tab.send_storage_event().fire_timers()

    def finish_game(self, tab):
        if get_match_activity(tab):
            return self.finish_match(tab)
        if tab.send_storage_event().run_until_idle().screen != "playing" or not (
            tab.autosave and tab.game.drop_count
        ):
            return tab
        self.mid_game_export = tab.export_backup()
        return self.share_result(finish_game(tab))

    def share_result(self, tab):
        """Check that the result panel, message, image caption and replay agree on scores and outcome."""
        if (
            tab.screen != "over"
            or not tab.autosave
            or tab.send_storage_event().finish_tasks().fire_timers().dialog
        ):
            return tab
        state, result_text = tab.get_state(), tab.get_text("result")
        url, message = tab.send_action("share").share_data
        caption, subtitle = tab.share_image_text
        scores = sorted(state.get("scores", [state["score"]]), reverse=True)
        score_text = " to ".join(f"{score:,}" for score in scores)
        assert score_text in result_text
        assert score_text in message
        assert caption == f"Melon Drop · {score_text}"
        practice_flags = {"practice" in text.lower() for text in (result_text, message, subtitle)}
        assert practice_flags == {state["practice"]}
        if state["replayUrl"] and tab.autosave.record.game_id not in self.irreproducible_ids:
            assert url == state["replayUrl"]
            self.check_replay(tab, result_text, message, score_text)
        return tab.press_button("Close")

    def check_replay(self, tab, result_text, message, score_text):
        viewer = AppDriver(url=get_link(tab), current_date=tab.current_date + timedelta(30)).watch_to_end()
        verdict, state = viewer.get_text("result"), tab.get_state()
        assert score_text in verdict
        assert "Checked" in verdict
        assert ("Practice" in verdict) == state["practice"]
        assert viewer.press_button("Share").share_image_text[0] == tab.share_image_text[0]
        for result_phrase, replay_phrase in (
            ("You win!", "The player wins"),
            ("The computer wins", "The computer wins"),
            ("Player 1 wins", "Player 1 wins"),
            ("You win by", "Beat a ghost"),
            ("The ghost wins", "Lost to a ghost"),
        ):
            assert (result_phrase in result_text) == (replay_phrase in verdict)
        assert not state["ghost"] or f"{state['ghost']['score']:,}" in message

    def activate_random_control(self, tab):
        """Activate a random visible control."""
        control = self.rng.choice(tab.fire_timers().dom.get_controls())
        element_id = control.attributes.get("id", "")
        if control.tag == "select":
            return tab
        if control.attributes.get("type") == "range":
            return tab.change_field(element_id, "50")
        if control.tag == "input":
            return tab.change_field(element_id, not control.value)
        if tab.dialog == "import-review" and control.get_text() == "Import":
            return self.confirm_import(tab)
        self.is_loss_accepted = control.get_text() in DESTRUCTIVE_BUTTONS
        return tab.activate_control(control).finish_tasks()

    def confirm_import(self, tab):
        is_replacing = any(
            name.startswith(("game:", "match:")) for name in tab.session.dialogs.top.accepted_options
        )
        self.is_loss_accepted = is_replacing or "so ended here too: Daily" in tab.get_text("additions")
        self.has_imported = True
        return tab.press_button("Import").finish_tasks()

    def rewind_game(self, tab):
        if "Rewind" not in tab.button_names:
            return self.lose_game(tab)
        return tab.press_button("Rewind").finish_tasks()

    def continue_replay(self, tab):
        if tab.follow_link(self.rng.choice(self.links[-3:])).prompt_key == "ask.daily_link":
            tab.press_button("Watch their game first")
        tab.send_action("seek", "3").finish_tasks()
        return tab.press_button("Play from here") if "Play from here" in tab.button_names else tab

    def start_race(self, tab):
        tab.follow_link(self.rng.choice(self.links[-3:]))
        return tab.press_button("Race") if "Race" in tab.button_names else tab

    def open_tab(self, tab):
        return tab.hide_tab().open_second_tab(self.rng.choice(QUERIES + self.links))

    def follow_link(self, tab):
        return tab.follow_link(self.rng.choice(self.links))

    def paste_link(self, tab):
        if tab.send_storage_event().dialog:
            return tab
        return tab.paste_link(BASE_URL + self.rng.choice(QUERIES + self.links))

    def press_back(self, tab):
        return tab.press_back() if tab.dom.history_depth else tab

    def export_and_import_backup(self, tab):
        self.exports.append(tab.export_backup())
        export = self.rng.choice(self.exports)
        if self.rng.random() < 0.5:
            return tab.select_import_file(export).finish_tasks()
        return self.import_backup(tab, export)

    def restore_mid_game_export(self, tab):
        """Import the export that `finish_game` made just before it last finished a game."""
        return self.import_backup(tab, self.mid_game_export)

    def import_backup(self, tab, export):
        tab.select_import_file(export).finish_tasks()
        return self.confirm_import(tab) if tab.dialog == "import-review" else tab

    def advance_one_day(self, tab):
        return self.shift_date(tab, 1)

    def change_time_zone(self, tab):
        return self.shift_date(tab, self.rng.choice([-1, -1, 2]))

    def shift_date(self, tab, day_count):
        for open_tab in self.tabs:
            open_tab.current_date += timedelta(day_count)
        return tab.fire_timers()


@pytest.mark.parametrize("seed", range(33))
def test_random_actions_in_two_tabs_never_lose_duplicate_or_misreport_a_game(seed, links):
    scenario = Scenario(seed, links)
    for _ in range(STEP_COUNT):
        scenario.run_step()


@pytest.mark.parametrize("url", QUERIES[-2:])
def test_two_tabs_on_one_versus_match_never_lose_rewind_or_duplicate_it(url, links):
    scenario = Scenario(0, links)
    scenario.tabs = [tab.open_second_tab(url) for tab in scenario.tabs]

    def continue_match(tab):
        if tab.screen == "over" or not get_match_activity(tab):
            return tab.open_second_tab(url)
        return scenario.play_drops(tab.fire_timers())

    actions = [continue_match] * 6 + [scenario.finish_game] * 4 + [scenario.restore_mid_game_export]
    actions += [AppDriver.reload_page, AppDriver.restart_browser]
    for _ in range(STEP_COUNT):
        scenario.run_step(actions)
    assert scenario.recorded_match_ids


@pytest.mark.parametrize(
    "game_type",
    [*QUERIES[1:8], "?mode=doubler", "?mode=planet", "?mode=timed", "race", "daily race", "rewind"],
)
def test_the_result_panel_message_caption_and_replay_agree_in_every_mode(game_type, links):
    scenario = Scenario(0, links)
    if game_type.endswith("race"):
        tab = AppDriver(url=links[-1 if game_type == "race" else -3]).press_button("Race")
    elif game_type == "rewind":
        tab = finish_game(AppDriver().drop_fruit(9)).press_button("Rewind")
    else:
        tab = AppDriver(url=game_type)
    for _ in range(9):
        tab.drop_fruit().run_until_idle()
    assert scenario.finish_game(tab).share_image_text is not None
