"""The example notebook, in a real kernel, against a real server."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.data import ROOT
from tests.support.loopback_site import site  # noqa: F401

ADDRESS = re.compile(r"https?://[^\"']+")


@pytest.fixture
def notebook():
    return nbformat.read(ROOT / "examples" / "addresses_to_leaderboard.ipynb", as_version=4)


def code_cells(notebook):
    return {cell.id: cell for cell in notebook.cells if cell.cell_type == "code"}


def story(title):
    paragraphs = "".join(f"<p>{title} has a part {number}. {'The wheel turns. ' * 30}</p>" for number in range(4))
    return (
        "<header style='background:navy;color:white;padding:30px'><h1>The mills</h1></header>"
        "<nav style='float:left;width:200px'><a href=/a>Home</a><br><a href=/b>Mills</a></nav>"
        f"<article style='margin-left:240px'><h2>{title}</h2>{paragraphs}</article>"
        "<footer style='background:silver;padding:40px'>Open on Sundays</footer>"
    )


def test_it_has_under_25_lines_of_code_and_no_outputs(notebook):
    cells = code_cells(notebook).values()
    assert sum(bool(line.strip()) for cell in cells for line in cell.source.splitlines()) < 25
    assert not any(cell.outputs or cell.execution_count for cell in cells)


@pytest.mark.slow
@pytest.mark.browser
def test_it_leads_from_addresses_to_a_leaderboard_and_can_be_run_again(notebook, server, site, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    [api] = server.add_users("in-a-notebook", role="evaluator")
    cells = code_cells(notebook)
    cells["connect"].source = ADDRESS.sub(server.url, cells["connect"].source).replace("YOUR-TOKEN", api.token)
    cells["addresses"].source = f"addresses = {[site.page(story(name), f'/{name}') for name in ('Tide', 'Wind')]}"
    named = ADDRESS.findall("\n".join(cell.source for cell in cells.values()))
    assert all(address.startswith((server.url, site.url())) for address in named)

    for _ in range(2):
        NotebookClient(notebook, timeout=240, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = {name: cell.outputs for name, cell in code_cells(notebook).items()}
        shown = {name: outputs[name][-1].data["text/html"] for name in ("capture", "truth", "diff", "score")}
        assert all("<img" in shown[name] for name in ("capture", "truth"))
        assert "Wind" in shown["diff"]
        assert all(name in shown["score"] for name in ("<table", "thirds", "vips", "bom"))
        assert "2/2" in "".join(output.get("text", "") for output in outputs["capture"])
        assert api.token not in str(outputs)

        slug = api.get("collections/~me").json()["slug"]
        board = api.get(f"collections/{slug}/algorithms").json()["results"]
        is_ranked = {each["run"]["algorithm"]: each["rank"] is not None for each in board}
        assert (len(board), is_ranked) == (4, {"thirds": True, "vips": True, "bom": True, "mob": False})
        pages = api.get("pages", params={"collection": slug}).json()["results"]
        assert [len(page["captures"]) for page in pages] == [1, 1]
