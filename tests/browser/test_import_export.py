"""Export and import through real files, and rejection of invalid files."""

import json

from playwright.sync_api import expect

from game.storage.record_types import BestScore

MARKUP = "<img src=x onerror=alert(1)>"


def import_file(driver, path):
    with driver.page.expect_file_chooser() as chooser_info:
        driver.press_buttons("Import")
    chooser_info.value.set_files(path)
    return driver.page.get_by_role("alertdialog")


def test_reformatted_export_imports_fully_and_replaces_game_only_on_request(
    create_driver, populated_storage, tmp_path
):
    source = create_driver(stored_records=populated_storage)
    source_state = source.open_page()
    source.click_action("open:menu")
    source.press_buttons("Settings", "Your data")
    with source.page.expect_download() as download_info:
        source.press_buttons("Export")
    assert download_info.value.suggested_filename.endswith(".json")
    edited_text = json.dumps(json.loads(download_info.value.path().read_bytes()), indent=2).replace(
        "\n", "\r\n"
    )
    export_path = tmp_path / "export.json"
    export_path.write_bytes(edited_text.encode("utf-8-sig"))

    target = create_driver(stored_records={"best:doubler": BestScore(99_999)})
    target.open_page()
    target.drop_fruit(60)
    target_state = target.run_until_idle()
    target.press_buttons("Menu", "Settings", "Your data")
    expect(import_file(target, export_path)).to_contain_text("Here 0, in the file 20,888")
    expect(target.get_button("Cancel")).to_be_focused()
    target.press_buttons("Import", "OK")
    assert (target.get_state()["fruit"], target.get_state()["best"]) == (target_state["fruit"], 88_888)
    assert target.read_record("best:doubler")["score"] == 99_999

    import_file(target, export_path)
    target.page.get_by_label("Replace my Classic game").check()
    target.press_buttons("Import")
    expect(target.get_button("OK")).to_be_focused()
    assert target.get_state() == source_state
    assert target.reload_page() == source_state
    target.click_action("open:menu")
    target.press_buttons("Album", "Top ten")
    expect(target.page.locator("#top-ten li:visible")).to_have_count(10)


def test_invalid_file_is_rejected_with_plain_text_reason_and_no_changes(create_driver, tmp_path):
    records = {"best:classic": {"version": 1, "score": 5000}, MARKUP: {"version": 1}}
    export = {"app": "melon-drop", "version": 1, "records": records}
    cases = [
        (" " * 8_000_001, "over 8 MB"),
        ("", "not a Melon Drop export"),
        ('{\n"app": "melon-drop",\n"ver', "cut off"),
        ('{"app": "another"}', "not a Melon Drop export"),
        (json.dumps(export | {"version": 3}), "newer version"),
        (json.dumps(export), f"damaged at “{MARKUP}”"),
    ]
    driver = create_driver(stored_records={"best:classic": BestScore(7)})
    driver.open_page()
    driver.press_buttons("Menu", "Settings", "Your data")
    before = driver.read_local_storage()
    for content, expected_message in cases:
        (tmp_path / "bad.json").write_text(content)
        expect(import_file(driver, tmp_path / "bad.json")).to_contain_text(expected_message)
        assert driver.page.locator("img[src]").count() == 0
        driver.press_buttons("OK")
    assert driver.read_local_storage() == before
    driver.press_buttons("Close", "Close", "Close")
    assert len(driver.drop_fruit(60)["fruit"]) == 1


def test_deeply_nested_file_is_rejected_without_stack_overflow(desktop, tmp_path):
    desktop.open_page()
    desktop.press_buttons("Menu", "Settings", "Your data")
    for content in ('["melon-drop",' + "[" * 19_000, '{"melon-drop":' * 19_000):
        (tmp_path / "deep.json").write_text(content)
        expect(import_file(desktop, tmp_path / "deep.json")).to_contain_text("Nothing was imported")
        desktop.press_buttons("OK")
