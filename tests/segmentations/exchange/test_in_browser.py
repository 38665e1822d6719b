import json
import zipfile

import pytest

from tests.support.accessibility import serious_faults

pytestmark = [pytest.mark.browser, pytest.mark.slow]

COCO = {
    "images": [{"id": 1, "file_name": "front.png", "width": 800, "height": 600}],
    "categories": [{"id": 1, "name": "Menu"}],
    "annotations": [{"id": 1, "image_id": 1, "category_id": 1, "bbox": [0, 0, 800, 90]}],
}


def test_a_dry_run_an_import_an_export_a_download_and_an_undo(server, tab, tmp_path):
    (admin,) = server.add_users("exchange-admin", role="admin")
    assert admin.post("collections", json={"slug": "exchanged", "name": "Exchanged"}).ok
    (tmp_path / "result.json").write_text(json.dumps(COCO))
    server.log_in(tab, "exchange-admin")
    tab.set_default_timeout(90_000)
    tab.goto(f"{server.url}/collections/exchanged/")
    tab.get_by_role("link", name="Import a data set").click()
    tab.get_by_label("File", exact=True).set_input_files(tmp_path / "result.json")
    tab.get_by_label("Map labels").fill("Menu=nav")
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Upload").click()
    tab.get_by_text("Menu → nav").wait_for()
    assert serious_faults(tab) == []
    assert admin.get("pages", params={"collection": "exchanged"}).json()["results"] == []
    tab.get_by_role("button", name="Import now").click()
    tab.get_by_role("link", name="See the pages").click()

    tab.get_by_text("More", exact=True).click()
    tab.get_by_role("link", name="Export", exact=True).click()
    tab.get_by_label("Format").select_option("csv")
    tab.get_by_role("button", name="Start the export").click()
    with tab.expect_download() as export:
        tab.get_by_role("link", name="Download").click()
    assert b"coco-1,,0,1,nav,0,0,800,90" in zipfile.ZipFile(export.value.path()).read("blocks.csv")
    assert serious_faults(tab) == []

    (page,) = admin.get("pages", params={"collection": "exchanged"}).json()["results"]
    tab.goto(f"{server.url}/captures/{page['captures'][0]}/")
    tab.locator("#viewer:not([data-pending]) summary", has_text="Download").click()
    with tab.expect_download() as download:
        tab.get_by_role("link", name="V-PRIMA XML").click()
    assert download.value.suggested_filename == "front-png-majority-g0.xml"

    tab.goto(f"{server.url}/collections/exchanged/import/")
    assert serious_faults(tab) == []
    tab.get_by_role("link", name="Undo…").click()
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Undo the import").click()
    tab.get_by_role("heading", name="The import is undone").wait_for()
    tab.goto(f"{server.url}/collections/exchanged/export/")
    tab.get_by_role("button", name="Export again").click()
    tab.get_by_role("link", name="Download").wait_for()
