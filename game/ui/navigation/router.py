"""Acts on a URL or a friend's link: it opens a game, a replay or a race, or prompts the player."""

import re
from datetime import date
from functools import partial

from game.progress.daily_tries import ARCHIVE_REVISION_ID, is_try_pending, read_daily_try
from game.replay.codec import decode_recording, encode_recording
from game.replay.frames import LinkError
from game.replay.recording import Recording
from game.rules.daily import find_daily_date, parse_daily_seed
from game.storage.save_repository import load_started_save
from game.storage.saved_game import SavedGame, create_initial_save
from game.storage.slots import DAILY_SLOT, RACE_SLOT
from game.ui.dialog_stack import DialogButton, PromptDialog
from game.ui.dom import DomCommandBuffer
from game.ui.feature_loader import FeatureLoader, FeatureName
from game.ui.i18n import localize_date, localize_text
from game.ui.navigation.daily_launcher import DailyLauncher
from game.ui.navigation.game_launcher import GameLauncher
from game.ui.navigation.game_selector import GameSelector
from game.ui.navigation.last_route import read_last_feature_route
from game.ui.navigation.link_errors import LinkErrorHandler
from game.ui.result_text import isolate_player_name
from game.ui.rival_tracker import RivalTracker
from game.ui.session import Session
from game.ui.urls import FeatureRoute, GameRequest, ReplayRequest, Route, parse_end_screen_revision, parse_url


class Router:
    """Also holds the other navigation objects, for callers that need them."""

    def __init__(
        self, session: Session, dom: DomCommandBuffer, features: FeatureLoader, rivals: RivalTracker
    ) -> None:
        self._session = session
        self._features = features
        self._rivals = rivals
        self.launcher = GameLauncher(session)
        self.daily_launcher = DailyLauncher(session, self.launcher)
        self.selector = GameSelector(session, self.launcher, self.daily_launcher)
        self.link_errors = LinkErrorHandler(session, dom, self.selector)

    def find_missing_feature(self, url: str) -> FeatureName | None:
        """Return a feature that must be downloaded before `url` can open at once."""
        try:
            route = parse_url(url) or read_last_feature_route(self._session.store)
        except LinkError:
            return None
        return self._features.find_missing_route_feature(route) if isinstance(route, FeatureRoute) else None

    def open_url(self, url: str) -> None:
        self._session.dialogs.close_all()
        try:
            route = parse_url(url) or read_last_feature_route(self._session.store)
        except LinkError as error:
            self.report_link_error(error, re.sub(r"^[^?#]*", "", url))
        else:
            self.open_route(route, parse_end_screen_revision(url) if route else None)

    def open_route(self, route: Route, ended_revision_id: str | None = None) -> None:
        """`ended_revision_id` identifies a finished game whose end screen is requested."""
        if route is None:
            self.selector.open_last_game()
            return
        if isinstance(route, FeatureRoute):
            self._features.open_route(route)
            return
        link = ReplayRequest(route) if isinstance(route, Recording) else route
        request = link if isinstance(link, GameRequest) else GameRequest.from_challenge(link.recording)
        if isinstance(link, ReplayRequest):
            self._rivals.handle_link(link.recording)
        if ended_revision_id is not None and self._show_end_screen(request, ended_revision_id):
            return
        if isinstance(link, GameRequest):
            self.selector.open_request(link)
        elif day := self._find_pending_date(link.recording):
            self._open_pending_daily(link, day)
        elif link.recording.moves:
            self.selector.open_replay(link.recording, drop_index=link.drop_index)
            if link.drop_index is None and not self._session.activity.is_own_game:
                self._session.activity.show_final_position()
            if link.opens_review:
                self._features.open_route(FeatureRoute("review"))
        else:
            self.selector.open_request(request)

    def start_race(self, ghost: Recording) -> None:
        """A race on a daily whose try is pending is that try. On any other daily it is practice."""
        config, ghost_code = ghost.config, encode_recording(ghost)
        if config.rules.mode not in RACE_SLOT.modes or not ghost.moves:
            self.open_route(ghost.challenge)
        elif day := self._find_pending_date(ghost):
            if self._is_date_locked(day):
                self._prompt_to_wait(ReplayRequest(ghost), day)
            else:
                self.daily_launcher.open_daily(day, ghost_code)
        else:
            saved = load_started_save(self._session.store, RACE_SLOT)
            if not (saved and _is_race_against(saved, ghost) and self.launcher.resume_game(RACE_SLOT)):
                self._session.save_game()
                record = RACE_SLOT.create_record(config, ghost_code=ghost_code)
                self.launcher.start_game(RACE_SLOT, create_initial_save(record))

    def race_displayed_replay(self) -> None:
        if recording := self._session.activity.get_recording_to_race():
            self.start_race(recording)

    def report_link_error(self, error: LinkError, url: str) -> None:
        self.link_errors.report_error(error, url, self.open_route)

    def _show_end_screen(self, request: GameRequest, revision_id: str) -> bool:
        """Return whether a finished game with `revision_id` is stored."""
        if request.slot is DAILY_SLOT and revision_id == ARCHIVE_REVISION_ID:
            day = parse_daily_seed(request.seed or 0)
            return day is not None and self.daily_launcher.show_result(day)
        ended = self._session.store.read_record(request.slot.ended_game_key, SavedGame)
        if ended is None or ended.revision_id != revision_id:
            return False
        self._session.save_game()
        activity = self._session.load_game(request.slot, ended)
        if activity.can_rewind and ended.rewind_checkpoint is None:
            activity.start_checkpoint_search()
        return True

    def _find_pending_date(self, recording: Recording) -> date | None:
        day = find_daily_date(recording.config)
        return day if is_try_pending(self._session.store, day, self._session.get_today()) else None

    def _is_date_locked(self, day: date) -> bool:
        """A future `day` is locked, unless its try began before the time zone moved the date back."""
        return day > self._session.get_today() and read_daily_try(self._session.store, day) is None

    def _open_pending_daily(self, link: ReplayRequest, day: date) -> None:
        if self._is_date_locked(day):
            self._prompt_to_wait(link, day)
        elif link.recording.moves:
            self._prompt_how_to_play(link, day)
        else:
            self.daily_launcher.open_daily(day, challenge=link.recording)

    def _prompt_to_wait(self, link: ReplayRequest, day: date) -> None:
        def reopen_link() -> None:
            self._session.dialogs.close_dialog(prompt)
            self.open_route(link)

        is_tomorrow = (day - self._session.get_today()).days == 1
        body = localize_text(
            "ask.daily_tomorrow" if is_tomorrow else "ask.daily_later", day=localize_date(day)
        )
        prompt = PromptDialog(localize_text("ask.daily_locked"), body, self.link_errors.prepare_link_prompt())
        prompt.url, prompt.on_date_change = "#" + link.format_fragment(), reopen_link
        self._session.dialogs.queue_prompt(prompt)

    def _prompt_how_to_play(self, link: ReplayRequest, day: date) -> None:
        """Nothing of the game in `link` is displayed until the player answers.

        Each button checks the date again, because midnight can pass while the prompt is open.
        """
        session, recording = self._session, link.recording
        name = isolate_player_name(recording.details.player_name) or localize_text("ask.friend")

        def update_text() -> None:
            is_today, is_pending = day == session.get_today(), self._find_pending_date(recording) is not None
            prompt.title = localize_text(
                "ask.daily_title" if is_today else "title.daily", day=localize_date(day)
            )
            prompt.body = localize_text("ask.daily_link" if is_pending else "ask.daily_passed", name=name)

        def play_alone() -> None:
            self.daily_launcher.open_daily(
                self._find_pending_date(recording) or session.get_today(), ghost_code=""
            )

        if session.is_uninitialized:
            self.selector.open_slot(DAILY_SLOT)
        prompt = PromptDialog(
            localize_text("ask.daily_title"),
            localize_text("ask.daily_link", name=name),
            safe=DialogButton(localize_text("race"), partial(self.start_race, recording)),
            middle=DialogButton(localize_text("ask.alone"), play_alone),
            other=DialogButton(
                localize_text("ask.watch_first"),
                partial(self.selector.open_replay, recording, drop_index=link.drop_index),
            ),
            dismiss=DialogButton(localize_text("cancel")),
        )
        prompt.url, prompt.on_date_change = "#" + link.format_fragment(), update_text
        update_text()
        session.dialogs.queue_prompt(prompt)


def _is_race_against(saved: SavedGame, ghost: Recording) -> bool:
    """Return whether the ghost of `saved` is `ghost`, under any `player_name`."""
    if not (saved_code := saved.record.ghost_code):
        return False
    saved_ghost = decode_recording(saved_code).replace_player_name(ghost.details.player_name)
    return encode_recording(saved_ghost) == encode_recording(ghost)
