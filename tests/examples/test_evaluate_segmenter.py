import subprocess
import sys

from pageseg.formats import folder, webis
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from tests.support.command import mob_environment
from tests.support.data import ROOT
from tests.support.shapes import layout_of

EXAMPLE = ROOT / "examples" / "evaluate_segmenter.py"


def test_the_docs_show_the_example_and_it_has_at_most_ten_lines():
    source = EXAMPLE.read_text()
    assert f"```python\n{source}```" in (ROOT / "docs" / "evaluate-your-segmenter.md").read_text()
    assert len([line for line in source.splitlines() if line]) <= 10


def test_the_example_prints_a_results_table(tmp_path):
    thirds = {"people": [Block(0, top, 90, 30) for top in (0, 30, 60)]}
    for name, layout in {"a": layout_of((5, 5, 9, 9, 20), width=90, height=90), "b": None}.items():
        folder.write_capture(Snapshot(90, 90, layout=layout), tmp_path / name)
        (tmp_path / name / "ground-truth.json").write_bytes(webis.write(webis.WebisPage(name, 90, 90, thirds)))
    output = subprocess.check_output([sys.executable, EXAMPLE, tmp_path], env=mob_environment(tmp_path), text=True)
    rows = [line.split() for line in output.splitlines()]
    assert (rows[1][:2], rows[1][-1]) == (["mine", "1.000"], "2")
    assert " ".join(rows[2]).startswith("vips (Left out 1 of these 2 pages)")
