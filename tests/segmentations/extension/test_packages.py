import io
import json
import os
import posixpath
import re
import subprocess
import zipfile

import pytest

from tests.support.data import ROOT
from tests.support.services import program


def package(client, browser):
    return zipfile.ZipFile(io.BytesIO(client.get(f"/extension/{browser}.zip", HTTP_HOST="localhost:8123").content))


def test_the_install_page_links_both_zips(db, client):
    page = client.get("/extension/").content.decode()
    assert "/extension/chromium.zip" in page
    assert "/extension/firefox.zip" in page


@pytest.mark.parametrize(("browser", "host"), [("chromium", "localhost:8123"), ("firefox", "localhost")])
def test_a_zip_is_preset_to_this_server_and_asks_for_no_other_site(db, client, browser, host):
    files = package(client, browser)
    manifest = json.loads(files.read("manifest.json"))
    assert json.loads(files.read("preset.json")) == {"server": "http://localhost:8123"}
    assert manifest["host_permissions"] == [f"http://{host}/*"]
    assert set(manifest["permissions"]) == {"activeTab", "alarms", "scripting", "storage", "unlimitedStorage"}
    assert "content_scripts" not in manifest


def test_the_public_address_wins_over_the_requests(db, client, settings):
    settings.MOB_URL = "https://mob.example"
    assert json.loads(package(client, "chromium").read("preset.json")) == {"server": "https://mob.example"}


def test_every_import_is_in_the_zip(db, client):
    files = package(client, "chromium")
    imported = {
        posixpath.normpath(posixpath.join("/", posixpath.dirname(name), path))[1:]
        for name in files.namelist()
        if name.endswith(".js")
        for path in re.findall(r'from "(\..+?)";', files.read(name).decode())
    }
    assert "static/capture/layout-reader.js" in imported
    assert imported <= set(files.namelist())


@pytest.mark.services
def test_web_ext_finds_no_error(db, client, tmp_path):
    package(client, "firefox").extractall(tmp_path)
    web_ext = program("web-ext", ROOT / "node_modules/.bin")
    command = [web_ext, "lint", "--no-config-discovery", "--output=json", "--source-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "NO_UPDATE_NOTIFIER": "1"})
    assert json.loads(done.stdout)["errors"] == []
