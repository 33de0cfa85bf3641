"""Loading from minimal, slow or faulty servers: the game starts, or shows an error and Retry recovers."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import fault_injection_server
from tests.support.build_output import ASSET_ROLES, SITE, get_asset_path
from tests.support.service_worker_driver import open_service_worker_driver

MEMORY_LIMIT_BYTES = 20_000_000

CAPTURE_WASM_INSTANCE_SCRIPT = """{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => (window.runtime = await instantiate(...args));
}"""


@pytest.fixture
def server():
    with fault_injection_server.serve_with_faults(SITE, "some/sub/path") as server:
        yield server


@pytest.fixture
def driver(browser):
    with open_service_worker_driver(browser) as driver:
        yield driver


def test_loads_under_sub_path_without_errors_or_external_requests_within_memory_limit(driver, server):
    driver.page.add_init_script(CAPTURE_WASM_INSTANCE_SCRIPT)
    driver.open_game(server.url)
    driver.drop_with_button()
    assert driver.errors == []
    assert [url for url in driver.request_urls if not url.startswith((server.url, "data:", "blob:"))] == []
    memory_bytes = driver.page.evaluate("runtime.exports.memory.buffer.byteLength")
    assert 0 < memory_bytes < MEMORY_LIMIT_BYTES


def test_content_security_policy_blocks_cross_origin_request(driver, server):
    driver.open_game(server.url)
    with fault_injection_server.serve_with_faults(SITE) as other_server:
        fetch_script = "(url) => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
        assert driver.page.evaluate(fetch_script, other_server.url) == "refused"
        assert other_server.requests == []


def test_loads_over_plain_http_without_content_types_or_gzip(driver, server):
    # Route this host name to the test server, so that the page is an insecure context.
    def forward_to_server(route):
        route.fulfill(response=route.fetch(url=server.url + urlsplit(route.request.url).path[1:]))

    server.faults["*.bin"] = fault_injection_server.send_uncompressed
    driver.page.route("http://melon.test/**", forward_to_server)
    driver.open_game("http://melon.test/")
    assert driver.page.evaluate("() => [isSecureContext, Boolean(crypto.subtle)]") == [False, False]
    driver.drop_with_button()


def test_loads_from_server_that_sniffs_and_decodes_gzip(driver, server):
    server.faults["*.bin"] = fault_injection_server.send_with_gzip_sniffing
    driver.open_game(server.url)
    driver.drop_with_button()
    assert driver.errors == []


def test_separate_profiles_get_different_seeds(browser, server):
    seeds = set()
    for _ in range(2):
        with open_service_worker_driver(browser) as driver:
            driver.open_game(server.url)
            driver.drop_with_button()
            driver.hide_tab()
            seeds.add(driver.read_record("game:classic")["seed"])
    assert len(seeds) == 2


@pytest.mark.parametrize(
    ("role", "fault"),
    [
        *((role, fault_injection_server.send_not_found) for role in ASSET_ROLES),
        ("runtime", fault_injection_server.close_mid_body),
        ("runtime", fault_injection_server.send_corrupted),
        ("image", fault_injection_server.send_captive_portal_page),
        ("image", fault_injection_server.send_truncated),
        ("image", fault_injection_server.send_corrupted),
        ("game", fault_injection_server.send_corrupted),
        ("game", fault_injection_server.send_wrong_checksum),
    ],
)
def test_failed_asset_shows_error_and_retry_recovers_despite_http_cache(driver, server, role, fault):
    server.faults[f"{role}-*"] = fault
    driver.page.goto(server.url)
    driver.wait_until("s.screen === 'error'")
    expect(driver.page.get_by_text(re.compile("connection", re.IGNORECASE))).to_be_visible()
    server.faults.clear()
    with driver.page.expect_navigation():
        driver.get_button("Retry").click()
    driver.wait_until("s.screen === 'playing'")


def test_loads_when_every_optional_file_is_missing(driver, server):
    optional_files = {file.name for file in SITE.iterdir()} - {
        "index.html",
        *(get_asset_path(role).name for role in (*ASSET_ROLES, "strings-en")),
    }
    assert "sw.js" in optional_files
    server.faults = dict.fromkeys(optional_files, fault_injection_server.send_not_found)
    driver.open_game(server.url)
    driver.drop_with_button()
    assert [error for error in driver.errors if "404" not in error] == []


def test_stalled_download_shows_accurate_progress_then_times_out(driver, server):
    server.faults["runtime-*"] = fault_injection_server.stall_mid_body
    driver.page.clock.install()
    driver.page.goto(server.url)
    sizes = {role: get_asset_path(role).stat().st_size for role in ASSET_ROLES}
    expected_fraction = 1 - sizes["runtime"] / 2 / sum(sizes.values())
    progress_condition = (
        "(fraction) => Math.abs(document.getElementById('progress').position - fraction) < 0.011"
    )
    driver.page.wait_for_function(progress_condition, arg=expected_fraction)
    assert driver.get_state()["screen"] == "loading"
    driver.page.clock.run_for(21_000)
    driver.wait_until("s.screen === 'error'")
    expect(driver.get_button("Retry")).to_be_visible()


@pytest.mark.parametrize(
    "init_script",
    [
        "WebAssembly.compile = () => { throw new RangeError('No memory'); }",
        "WebAssembly.instantiate = () => { throw new RangeError('No memory'); }",
        "URL.createObjectURL = () => `blob:${location.origin}/missing-worker`",
    ],
    ids=["compile", "instantiate", "worker"],
)
def test_browser_failure_is_not_reported_as_connection_error(driver, server, init_script):
    driver.page.add_init_script(init_script)
    driver.page.goto(server.url)
    driver.wait_until("s.screen === 'error'")
    expect(driver.get_button("Retry")).to_be_visible()
    expect(driver.page.get_by_text(re.compile("connection", re.IGNORECASE))).to_be_hidden()
