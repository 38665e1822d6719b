"""An installed MoB serves the site outside the checkout."""

import subprocess
import sys
import venv

import pytest

from tests.support.data import ROOT
from tests.support.server import Api, Server

pytestmark = [pytest.mark.services, pytest.mark.timeout(1200)]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_mob_serves_the_site(installed, source, tmp_path):
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True)
    requirement = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([installed / "pip", "uninstall", "--yes", "mob-segmentation"], check=True, capture_output=True)
    subprocess.run([installed / "pip", "install", "--quiet", requirement], check=True, cwd=tmp_path)

    with Server(tmp_path, "--demo", command=[installed / "mob"], PYTHONPATH="") as server:
        client = Api(server)
        capture = client.get("pages").json()["results"][0]["captures"][0]
        assert client.settled_best(capture)["blocks"]
        for path in ("", f"captures/{capture}/", "static/site/css/tokens.css", "extension/chromium.zip"):
            assert client.get(f"{server.url}/{path}").status_code == 200
        assert "Colecciones" in client.get(server.url, headers={"Accept-Language": "es"}).text

    (tmp_path / "page.html").write_text("<h1>Title</h1><p>Text</p>")
    subprocess.run([installed / "mob", "capture", "page.html", "--out", "page"], check=True, cwd=tmp_path)
    subprocess.run([installed / "mob", "segment", "page", "--algorithm", "mob"], check=True, cwd=tmp_path)
