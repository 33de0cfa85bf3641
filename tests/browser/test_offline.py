"""Offline play: the service worker and its updates, the zip in an iframe, and the single-file build."""

import hashlib
import lzma
import shutil
import time
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import fault_injection_server
from tests.support.build_output import DIST, SITE, decompress_asset, get_asset_path
from tests.support.chromium_driver import IPHONE_USER_AGENT, create_overflowing_pile
from tests.support.game_factory import create_newer_code
from tests.support.service_worker_driver import open_service_worker_driver
from web.builder import bundler, pwa
from web.builder.archives import read_tree, write_tree
from web.builder.cache import Cache
from web.builder.compressed_assets import CompressedAsset

# Checks for a service worker update, and resolves to the new worker's final state.
UPDATE_WORKER_SCRIPT = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""

LIST_CACHES_SCRIPT = """async () => {
  const pathsByCache = {};
  for (const name of await caches.keys()) {
    const requests = await (await caches.open(name)).keys();
    pathsByCache[name] = requests.map(({ url }) => new URL(url).pathname).sort();
  }
  return pathsByCache;
}"""

# Flips one bit in the last byte of each entry whose URL contains `substring`.
CORRUPT_CACHE_SCRIPT = """async (substring) => {
  const cache = await caches.open((await caches.keys())[0]);
  for (const request of (await cache.keys()).filter(({ url }) => url.includes(substring))) {
    const bytes = await (await cache.match(request)).bytes();
    bytes[bytes.length - 1] ^= 1;
    await cache.put(request, new Response(bytes));
  }
}"""

SELECT_SPANISH_SCRIPT = """() => {
  const select = Object.assign(document.getElementById("setting-language"), { value: "es" });
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
}"""

LAST_CACHED_BYTE_SCRIPT = """async (name) => {
  const response = await caches.match(name, { ignoreSearch: true });
  return response ? (await response.bytes()).at(-1) : null;
}"""


@pytest.fixture
def driver(browser):
    with open_service_worker_driver(browser) as driver:
        yield driver


@pytest.fixture(scope="module")
def next_version():
    """The site's files with a different game archive, and a `data-next` attribute to identify the page."""
    site_files = read_tree(SITE)
    old_name = get_asset_path("game").name
    tar = lzma.decompress(site_files.pop(old_name))
    compressed_tar = lzma.compress(tar, check=lzma.CHECK_CRC32, preset=0)
    new_asset = CompressedAsset("game", "tar", compressed_tar, hashlib.sha256(tar).digest())
    html = (
        site_files["index.html"]
        .replace(old_name.encode(), new_asset.name.encode())
        .replace(b'stamp="', b'stamp="next')
    )
    site_files |= {
        new_asset.name: new_asset.data,
        "index.html": html.replace(b"<html", b"<html data-next", 1),
    }
    return add_service_worker(site_files)


def add_service_worker(site_files):
    """Return `site_files` with an sw.js that lists them."""
    site_files = {name: data for name, data in site_files.items() if name != "sw.js"}
    with Cache.for_current_user().acquire_lock():
        return site_files | {
            "sw.js": pwa.build_service_worker(bundler.install_bundler(Cache.for_current_user()), site_files)
        }


def deploy_files(directory, files):
    shutil.rmtree(directory, ignore_errors=True)
    write_tree(directory, files)


def open_and_wait_for_worker(driver, url):
    driver.open_game(url)
    script = "(url) => navigator.serviceWorker.controller?.scriptURL === url + 'sw.js'"
    driver.page.wait_for_function(script, arg=url, polling=50)


def wait_for_last_cached_byte(driver, name, expected_byte):
    """An `expected_byte` of None waits until the entry `name` is deleted."""
    deadline = time.monotonic() + 30
    while (last_byte := driver.page.evaluate(LAST_CACHED_BYTE_SCRIPT, name)) != expected_byte:
        assert time.monotonic() < deadline, f"{name} ends in {last_byte}, expected {expected_byte}"
        driver.page.wait_for_timeout(50)


def is_next_version(driver):
    return driver.page.evaluate("() => document.documentElement.hasAttribute('data-next')")


def test_any_url_loads_offline_after_one_visit(driver):
    with fault_injection_server.serve_with_faults(SITE, "games/melon") as server:
        open_and_wait_for_worker(driver, server.url)
    driver.cdp.send("Network.clearBrowserCache")
    for relative_url in ("", "index.html?mode=doubler&utm_source=chat#nothing", "?seed=3"):
        driver.open_game(server.url + relative_url)
    driver.drop_with_button()
    assert "pygame-ce" in driver.page.goto(server.url + "licences.txt").text()


def test_offline_copy_works_when_server_injects_script_into_page(driver):
    with fault_injection_server.serve_with_faults(SITE) as server:
        server.faults["index.html"] = fault_injection_server.inject_script
        open_and_wait_for_worker(driver, server.url)
    driver.cdp.send("Network.clearBrowserCache")
    driver.open_game(server.url)
    driver.drop_with_button()


def test_manifest_parses_without_errors(driver):
    with fault_injection_server.serve_with_faults(SITE, "games/melon") as server:
        open_and_wait_for_worker(driver, server.url)
        manifest_result = driver.cdp.send("Page.getAppManifest")
    assert manifest_result["errors"] == []
    assert manifest_result["manifest"]["startUrl"] == manifest_result["manifest"]["scope"] == server.url


def test_update_keeps_game_running_and_fetches_only_changed_files(driver, tmp_path, next_version):
    deploy_files(tmp_path, read_tree(SITE))
    with fault_injection_server.serve_with_faults(tmp_path) as server:
        open_and_wait_for_worker(driver, server.url)
        driver.drop_with_button()
        deploy_files(tmp_path, next_version)
        server.requests.clear()
        assert driver.page.evaluate(UPDATE_WORKER_SCRIPT) == "activated"
    (new_archive_name,) = next_version.keys() - read_tree(SITE).keys()
    assert set(server.requests) == {"sw.js", "index.html", new_archive_name}
    assert (driver.get_state()["screen"], is_next_version(driver)) == ("playing", False)
    driver.drop_with_button()

    driver.open_game(server.url)
    assert is_next_version(driver)
    (cached_paths,) = driver.page.evaluate(LIST_CACHES_SCRIPT).values()
    file_paths = [f"/{name}" for name in next_version if name not in ("sw.js", "preview.png")]
    copy_paths = [f"{path}.decompressed" for path in file_paths if path.endswith(".bin")]
    assert cached_paths == sorted(file_paths + copy_paths)


def test_link_from_newer_release_triggers_update_and_keeps_its_fragment(driver, tmp_path, next_version):
    fragment = "#replay=" + create_newer_code(link_id=0)
    deploy_files(tmp_path, read_tree(SITE))
    with fault_injection_server.serve_with_faults(tmp_path) as server:
        open_and_wait_for_worker(driver, server.url)
        driver.page.goto("about:blank")
        driver.page.goto(server.url + fragment)
        expect(driver.page.get_by_role("alertdialog")).to_contain_text("No update has arrived yet")
        deploy_files(tmp_path, next_version)
        driver.page.reload()
        expect(driver.page.locator("html[data-next] #ask")).to_contain_text("No update has arrived yet")
        assert driver.page.url == server.url + fragment


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("game-*", fault_injection_server.close_mid_body),
        ("game-*", fault_injection_server.send_corrupted),
        ("*.html", fault_injection_server.send_captive_portal_page),
    ],
)
def test_failed_update_leaves_old_version_intact(driver, tmp_path, next_version, file, fault):
    deploy_files(tmp_path, read_tree(SITE))
    with fault_injection_server.serve_with_faults(tmp_path) as server:
        open_and_wait_for_worker(driver, server.url)
        deploy_files(tmp_path, next_version)
        server.faults[file] = fault
        assert driver.page.evaluate(UPDATE_WORKER_SCRIPT) == "redundant"
        driver.open_game(server.url)
        assert not is_next_version(driver)

        server.faults.clear()
        # The browser's automatic update check after that reload may still be running against the fault.
        assert "activated" in (
            driver.page.evaluate(UPDATE_WORKER_SCRIPT),
            driver.page.evaluate(UPDATE_WORKER_SCRIPT),
        )
    driver.open_game(server.url)
    assert is_next_version(driver)


def test_update_does_not_touch_other_caches_or_nested_copy(driver, tmp_path, next_version):
    nested_copy = {f"copy/{name}": data for name, data in read_tree(SITE).items()}
    deploy_files(tmp_path, read_tree(SITE) | nested_copy)
    with fault_injection_server.serve_with_faults(tmp_path) as server:
        open_and_wait_for_worker(driver, server.url)
        driver.page.evaluate("async () => (await caches.open('neighbour')).put('/theirs', new Response())")
        open_and_wait_for_worker(driver, server.url + "copy/")
        driver.open_game(server.url)
        deploy_files(tmp_path, next_version | nested_copy)
        assert driver.page.evaluate(UPDATE_WORKER_SCRIPT) == "activated"
    assert driver.page.evaluate(LIST_CACHES_SCRIPT)["neighbour"] == ["/theirs"]
    driver.open_game(server.url + "copy/")
    assert not is_next_version(driver)


def test_corrupted_cache_entry_is_fetched_again(driver):
    with fault_injection_server.serve_with_faults(SITE) as server:
        open_and_wait_for_worker(driver, server.url)
        driver.page.evaluate(CORRUPT_CACHE_SCRIPT, "image-")
        driver.open_game(server.url)
    driver.open_game(server.url)


def list_requested_assets(driver, url):
    """Open the game, and return the assets that it requested, which it therefore decompressed."""
    driver.request_urls.clear()
    driver.open_game(url)
    return [url.rpartition("/")[2] for url in driver.request_urls if url.endswith(".bin")]


def test_return_visit_decompresses_only_an_asset_whose_copy_is_corrupt_and_repairs_it(driver):
    with fault_injection_server.serve_with_faults(SITE) as server:
        open_and_wait_for_worker(driver, server.url)
    assert list_requested_assets(driver, server.url) == []

    image_name = get_asset_path("image").name
    copy_name = f"{image_name}.decompressed"
    driver.page.evaluate(CORRUPT_CACHE_SCRIPT, copy_name)
    assert list_requested_assets(driver, server.url) == [image_name]
    wait_for_last_cached_byte(driver, copy_name, decompress_asset("image")[-1])
    assert list_requested_assets(driver, server.url) == []


def test_loads_offline_when_storage_is_too_small_for_decompressed_copies(driver):
    with fault_injection_server.serve_with_faults(SITE) as server:
        quota_bytes = sum(file.stat().st_size for file in SITE.iterdir()) + 500_000
        quota = {"origin": server.url.rstrip("/"), "quotaSize": quota_bytes}
        driver.cdp.send("Storage.overrideQuotaForOrigin", quota)
        open_and_wait_for_worker(driver, server.url)
    assert get_asset_path("image").name in list_requested_assets(driver, server.url)


def test_loads_when_page_cannot_read_cache_storage(driver):
    with fault_injection_server.serve_with_faults(SITE) as server:
        open_and_wait_for_worker(driver, server.url)
        driver.page.add_init_script(
            "Object.defineProperty(window, 'caches', { get() { throw new DOMException('Blocked'); } })"
        )
        assert get_asset_path("image").name in list_requested_assets(driver, server.url)


def test_lazy_asset_of_previous_version_stays_cached_until_its_page_closes(driver, tmp_path, next_version):
    lazy_name = get_asset_path("strings-es").name
    deploy_files(tmp_path, read_tree(SITE))
    with fault_injection_server.serve_with_faults(tmp_path) as server:
        open_and_wait_for_worker(driver, server.url)
        site_files = {name: data for name, data in next_version.items() if name != lazy_name}
        deploy_files(tmp_path, add_service_worker(site_files))
        assert driver.page.evaluate(UPDATE_WORKER_SCRIPT) == "activated"
        second_tab = driver.context.new_page()
        second_tab.goto(server.url)
        second_tab.wait_for_selector("html[data-next] #app[data-screen=playing]")
        second_tab.close()

        driver.page.bring_to_front()
        driver.page.evaluate(SELECT_SPANISH_SCRIPT)
        expect(driver.page.locator("html")).to_have_attribute("lang", "es")
        assert driver.page.evaluate(LAST_CACHED_BYTE_SCRIPT, lazy_name) is not None

        driver.page.goto(server.url + "licences.txt")
        wait_for_last_cached_byte(driver, lazy_name, None)


def test_zip_runs_in_cross_origin_iframe_without_service_worker(driver, tmp_path):
    with zipfile.ZipFile(DIST / "melon-drop-web.zip") as archive:
        archive.extractall(tmp_path / "unzipped")
    with (
        fault_injection_server.serve_with_faults(tmp_path / "unzipped", "html/12345") as server,
        fault_injection_server.serve_with_faults(tmp_path) as embedding_server,
    ):
        (tmp_path / "index.html").write_text(
            f'<iframe src="{server.url}index.html" width="380" height="680">'
        )
        driver.page.goto(embedding_server.url)
        (driver.page,) = driver.page.main_frame.child_frames
        driver.drop_with_button()
        assert (
            driver.page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).length") == 0
        )
        assert "sw.js" not in server.requests


def test_iphone_iframe_uses_configured_public_url_for_links_and_own_page(create_driver, tmp_path):
    public_url = "https://own.example/melon/"
    html = (SITE / "index.html").read_bytes().replace(b'"address": ""', f'"address": "{public_url}"'.encode())
    write_tree(tmp_path / "site", read_tree(SITE) | {"index.html": html})
    mock_script = "window.open = (url) => (window.openedUrl = url); navigator.share = async () => {}"
    driver = create_driver(user_agent=IPHONE_USER_AGENT, init_script=mock_script)
    with (
        fault_injection_server.serve_with_faults(tmp_path / "site") as server,
        fault_injection_server.serve_with_faults(tmp_path) as embedding_server,
    ):
        frame = f'<iframe src="{server.url}?test" width="380" height="680"></iframe>'
        (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
        driver.page.goto(embedding_server.url)
        (driver.page,) = driver.page.main_frame.child_frames
        driver.press_buttons("Open the game's own page")
        driver.stage_fruit(create_overflowing_pile())
        driver.press_buttons("Share")
        assert driver.page.evaluate("openedUrl") == public_url
        assert driver.page.input_value("#share-link").startswith(f"{public_url}#challenge=")
    driver.request_urls.clear()  # or teardown would report the two servers as external


def test_offline_ready_toast_appears_once_and_settings_shows_status(
    create_driver,
):
    driver = create_driver(service_workers="allow")
    driver.open_page()
    driver.wait_for_notification("Ready to play offline")
    driver.reload_page()
    driver.press_buttons("Menu", "Settings", "Your data")
    driver.page.wait_for_selector("#data-offline")
    assert driver.page.evaluate("notifications.filter(([text]) => text.includes('offline'))") == []


def test_single_file_runs_from_disk_without_requests(driver, tmp_path):
    file = tmp_path / "my game (1).html"
    shutil.copy(DIST / "melon-drop.html", file)
    driver.open_game(file.as_uri())
    driver.drop_with_button()
    assert len([url for url in driver.request_urls if not url.startswith(("data:", "blob:"))]) == 1
    assert driver.errors == []


def test_truncated_single_file_shows_error(driver, tmp_path):
    html = (DIST / "melon-drop.html").read_bytes()
    (tmp_path / "cut.html").write_bytes(html[: len(html) // 2])
    driver.page.goto((tmp_path / "cut.html").as_uri())
    driver.wait_until("s.screen === 'error'")
