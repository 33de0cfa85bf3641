"""The page under the sweep: it loads a scenario, describes the current view and collects defects."""

import json
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error as PlaywrightError

from game.storage.keys import STORAGE_PREFIX
from game.storage.schemas import serialize_record
from tests.support.chromium_driver import TUESDAY
from tests.support.page_sources import FEATURE_DIRECTORIES, read_markup

FEATURE_MARKUP = [read_markup(directory) for directory in FEATURE_DIRECTORIES.values()]
SWEEP_SCRIPT = f"const FEATURE_MARKUP = {json.dumps(FEATURE_MARKUP)};" + "".join(
    Path(__file__).with_name(name).read_text() for name in ("sweep_page.js", "sweep_layout.js")
)
MAX_LISTED_CONTEXT_COUNT = 4


class Scenario(NamedTuple):
    """A reproducible initial state of the page."""

    name: str
    url: str = ""
    stored_records: Mapping[str, object] = {}
    today: date = TUESDAY
    device_fields: Mapping[str, object] = {}  # overrides fields of the page's `DeviceInfo`
    has_web_assembly: bool = True
    initial_keys: tuple[str, ...] = ()  # the controls that the crawler operates after loading


class View(NamedTuple):
    dialog_id: str  # empty if no dialog is open
    is_prompt: bool  # the dialog's role is alertdialog
    screen: str
    text: str  # the dialog's title and status lines
    keys: tuple[str, ...]  # of the operable controls, in document order


class DefectReport:
    """Deduplicates defects, and keeps the views and configurations in which each one occurs."""

    def __init__(self):
        self.contexts_by_defect = defaultdict(list)

    def add_defect(self, defect, *context):
        self.contexts_by_defect[defect].append(context)

    def format_defects(self):
        """Return one line for each defect, or "" if there is none."""
        return "\n".join(
            " ".join([defect, *map(_format_values, zip(*contexts, strict=True))])
            for defect, contexts in sorted(self.contexts_by_defect.items())
        )


def _format_values(values):
    values = list(dict.fromkeys(values))
    omitted_count = len(values) - MAX_LISTED_CONTEXT_COUNT
    return f"[{', '.join(values[:MAX_LISTED_CONTEXT_COUNT])}{f', +{omitted_count}' * (omitted_count > 0)}]"


class SweepPage:
    """Wraps a `ChromiumDriver` whose init script is SWEEP_SCRIPT."""

    def __init__(self, driver):
        self.driver = driver
        self.view = None
        driver.page.goto(driver.site_url + "licences.txt")  # gives access to sessionStorage

    def evaluate_script(self, expression):
        """Evaluate through CDP, which takes half the time of Playwright's `evaluate`."""
        options = {"expression": expression, "returnByValue": True, "awaitPromise": True}
        response = self.driver.cdp.send("Runtime.evaluate", options)
        if details := response.get("exceptionDetails"):
            raise RuntimeError(f"{expression[:80]} failed: {details['exception'].get('description')}")
        return response["result"].get("value")

    def call_hook(self, name, *arguments):
        """Call the function `name` of the page's `sweep` object."""
        return self.evaluate_script(f"sweep.{name}(...{json.dumps(arguments)})")

    def load_scenario(self, scenario):
        setup = {
            "storage": {
                STORAGE_PREFIX + name: json.dumps(serialize_record(record))
                for name, record in scenario.stored_records.items()
            },
            "today": scenario.today.isoformat(),
            "device": scenario.device_fields,
            "hasWebAssembly": scenario.has_web_assembly,
        }
        self.evaluate_script(f"sessionStorage.setItem('sweep', {json.dumps(json.dumps(setup))})")
        if "#" in scenario.url:  # a URL that differs only in its fragment would not reload the page
            self.driver.page.goto("about:blank")
        self.driver.open_page(scenario.url)
        return self.settle_page()

    def settle_page(self):
        """Run the pending frames and timers, then update and return `view`."""
        try:
            fields = self.call_hook("settlePage")
        except PlaywrightError, RuntimeError:  # a control has reloaded the page; any other error recurs
            self.driver.wait_until("s.screen !== 'loading'")
            fields = self.call_hook("settlePage")
        self.view = View(**fields | {"keys": tuple(fields["keys"])})
        return self.view
