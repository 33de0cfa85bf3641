"""Finds the page's controls by operating each one that it displays, so that no menu path is hard-coded."""

from collections import deque

from tests.support.sweep_input import ControlError
from tests.support.sweep_page import DefectReport

MAX_NAVIGATION_STEP_COUNT = 12


def is_close_key(key):
    return key.endswith("/close")


class Crawler:
    """A control is identified by its key, such as "menu/open:help", which sweep_page.js derives."""

    def __init__(self, device, handle_view=lambda view: None):
        """`handle_view` is called with the view after each page load and each operation."""
        self.report = DefectReport()
        self.operated_keys = set()
        self.opened_dialog_ids = set()
        self._device, self._page, self._handle_view = device, device.page, handle_view
        self._scenario = None
        self._scenario_dialog_ids = set()  # the dialogs opened in `_scenario`
        self._history = []  # the keys operated since `_scenario` was loaded
        self._history_by_pending_key = {}  # the `_history` at which each control was first displayed
        self._next_keys_by_key = {}  # the controls that each control's latest operation revealed
        self._faulty_keys = set()

    def crawl_scenario(self, scenario):
        """Operate every control that is reachable from `scenario` and has not been operated yet."""
        self._scenario, self._scenario_dialog_ids = scenario, set()
        self._reload_scenario()
        self._operate_pending_controls()
        if self._page.view.screen == "error":  # it has no dialogs
            return
        # A dialog can display more controls in this scenario than it did in the earlier ones.
        for dialog_id in sorted({key.partition("/")[0] for key in self._find_unreached_keys()} - {"app"}):
            if dialog_id not in self._scenario_dialog_ids:
                self._navigate_to_key(lambda key, prefix=f"{dialog_id}/": key.startswith(prefix))
                self._operate_pending_controls()

    def _operate_pending_controls(self):
        while self._history_by_pending_key:
            key = self._navigate_to_key(self._history_by_pending_key.__contains__) or self._replay_history()
            del self._history_by_pending_key[key]
            self.operated_keys.add(key)
            if key in self._page.view.keys:
                self._operate_control(key)
            else:
                self.report.add_defect(
                    f"{key} is not displayed again after the same input", self._scenario.name
                )

    def check_coverage(self):
        """Report each dialog and control of the template that the crawl has not reached."""
        for dialog_id in set(self._page.evaluate_script("sweep.dialogIds")) - self.opened_dialog_ids:
            self.report.add_defect(f"dialog #{dialog_id} was never opened")
        for key in self._find_unreached_keys():
            self.report.add_defect(f"{key} was never reached")

    def _find_unreached_keys(self):
        template_keys = set(self._page.evaluate_script("sweep.templateKeys"))
        return template_keys - {key.partition(" ")[0] for key in self.operated_keys}

    def _reload_scenario(self):
        self._page.load_scenario(self._scenario)
        for key in self._scenario.initial_keys:
            self._device.operate_control(key)
            self._page.settle_page()
        self._history = []
        self._record_view(self._page.view)

    def _record_view(self, view):
        self.opened_dialog_ids.add(view.dialog_id)
        self._scenario_dialog_ids.add(view.dialog_id)
        for key in view.keys:
            if key not in self.operated_keys:
                self._history_by_pending_key.setdefault(key, tuple(self._history))
        self._handle_view(view)

    def _operate_control(self, key):
        previous_view = self._page.view
        try:
            self._device.operate_control(key)
        except ControlError as error:
            self._faulty_keys.add(key)
            self.report.add_defect(f"{key} {error}", self._scenario.name)
        self._history.append(key)
        view = self._page.settle_page()
        # Where Close or a prompt's answer leads depends on the dialog stack, so neither is a transition.
        if not (is_close_key(key) or previous_view.is_prompt):
            is_same_dialog = view.dialog_id == previous_view.dialog_id
            self._next_keys_by_key[key] = [
                item for item in view.keys if not (is_same_dialog and item in previous_view.keys)
            ]
        self._record_view(view)

    def _navigate_to_key(self, is_goal):
        """Follow known transitions until a key that satisfies `is_goal` is displayed. Return it, or None."""
        for _ in range(MAX_NAVIGATION_STEP_COUNT):
            if keys := [key for key in self._page.view.keys if is_goal(key)]:
                return min(keys, key=is_close_key)  # closing last saves reopening
            if not (key := self._find_first_step(is_goal) or self._find_exit_key()):
                break
            self._operate_control(key)
        return None

    def _find_first_step(self, is_goal):
        """Search breadth-first for a key that satisfies `is_goal`, and return the first key of its path."""
        queue = deque((key, key) for key in self._page.view.keys)
        visited_keys = {*self._page.view.keys}
        while queue:
            key, first_key = queue.popleft()
            if is_goal(key):
                return first_key
            if key not in self._faulty_keys:
                next_keys = [item for item in self._next_keys_by_key.get(key, ()) if item not in visited_keys]
                visited_keys.update(next_keys)
                queue.extend((next_key, first_key) for next_key in next_keys)
        return None

    def _find_exit_key(self):
        """Return the key that closes the open dialog, or None. A prompt's first button is its safe answer."""
        view = self._page.view
        return view.keys[0] if view.is_prompt else next(filter(is_close_key, view.keys), None)

    def _replay_history(self):
        """Reload, repeat the input that first displayed a pending control, and return that control's key."""
        key, history = min(self._history_by_pending_key.items(), key=lambda item: len(item[1]))
        self._reload_scenario()
        for step_key in history:
            if key in self._page.view.keys or step_key not in self._page.view.keys:
                break
            self._operate_control(step_key)
        return key
