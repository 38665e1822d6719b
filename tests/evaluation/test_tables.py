import csv
import io
import json
import re
from decimal import ROUND_HALF_UP, Decimal

import lxml.html
import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from evaluation.models import Run
from mob.cli import main
from pageseg.metrics import summary
from pageseg.metrics.estimates import PairedComparison, estimate
from tests.support.evaluation import HALVES, WHOLE, released, result, scored
from tests.support.latex import typeset
from tests.support.site import api_as, pages_as, settle

MEASURES = ["overall", "pixels", "nodes", "chars", "edges-fine", "edges-coarse"]
HEADER = "url,page_width,page_height,x,y,width,height"
HOSTILE = "[a] & 5% _#$~^\\{}<>| Año 中文 😀"


@pytest.fixture
def make_tables(evaluator, collection, captures):
    """For each table: its page and place there, its download, its command, and the CSV columns that are printed."""

    def make(name="learnt"):
        rows = [f"{each.page.url},200,400,0,0,200,{90 + 70 * n},header" for n, each in enumerate(captures[:3])]
        file = SimpleUploadedFile("mine.csv", "\n".join([f"{HEADER},label", *rows]).encode())
        body = {"algorithm": name, "file": file, "trained": True}
        run = api_as(evaluator).post("/api/v1/collections/news/runs", body, format="multipart").json()["id"]
        other = scored(evaluator, collection, [result(each.pk, WHOLE) for each in captures], "whole")["id"]
        api = f"/api/v1/runs/{run}"
        return {
            "leaderboard": (
                ("/collections/news/algorithms/", 0),
                "/api/v1/collections/news/algorithms",
                ["leaderboard", "news"],
                [
                    *("rank", "algorithm", *(f"{each} F1" for each in MEASURES)),
                    *("correspondence", "map", "ap ignoring labels", "pages", "owner"),
                ],
            ),
            "means": (
                (f"/runs/{run}/", 0),
                f"{api}/tables/means",
                ["show", run],
                ["measure", "f1", "people's f1", "precision", "recall", "pages"],
            ),
            "labels": (
                (f"/runs/{run}/", 1),
                f"{api}/tables/labels",
                ["show", run, "--table", "labels"],
                ["label", "precision", "recall", "f1"],
            ),
            "ap": (
                (f"/runs/{run}/", 2),
                f"{api}/tables/ap",
                ["show", run, "--table", "ap"],
                ["label", "ap", "ap50", "ap75", "true blocks"],
            ),
            "pages": (
                (f"/runs/{run}/pages/", 0),
                f"{api}/tables/pages",
                ["show", run, "--table", "pages"],
                ["page", *(f"{each} f1" for each in MEASURES)],
            ),
            "comparison": (
                (f"/runs/{run}/comparison/?with={other}", 0),
                f"{api}/comparison/{other}",
                ["compare", run, other],
                ["measure", "F1 difference", "p", "wins", "ties", "losses", "pages"],
            ),
        }

    return make


def mob(*arguments):
    with translation.override("en"):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def get(address, language="en"):
    answer = pages_as().get(address, headers={"Accept-Language": language})
    assert answer.status_code == 200
    return answer.text


def on_page(address, place, language="en"):
    """The lines of cells, each with its marks in brackets, and the notes."""
    table = lxml.html.fromstring(get(address, language)).xpath("//main//table")[place]
    lines = []
    for row in table.xpath(".//tr"):
        lines.append([])
        for cell in row.xpath("*[not(@class='chart')]"):
            text = "".join(cell.xpath(".//text()[not(parent::span)]"))
            marks = "; ".join(cell.xpath("span/text()"))
            lines[-1].append(" ".join(f"{text} ({marks})".removesuffix("()").split()))
    return lines, " ".join("".join(table.xpath("../following-sibling::*[1][@class='hint table-notes']/text()")).split())


def in_latex(source):
    source = re.sub(r"\\([#%])", r"\1", source).replace("$-$", "-").replace(r"\textless{}", "<")
    footnotes = re.findall(r"\\footnotesize (?:\\textsuperscript\{(\w)\})?(.*)\} \\\\", source)
    marks = dict(footnotes)

    def spelt_out(signs):
        return f" ({'; '.join(marks[sign] for sign in signs[1].split(','))})"

    rows = [line.removesuffix(r" \\") for line in source.splitlines() if " & " in line]
    lines = [re.sub(r"\\textsuperscript\{(.*?)\}", spelt_out, row).split(" & ") for row in rows]
    return lines, " ".join(note for sign, note in footnotes if not sign)


def rounded(cell):
    return str(Decimal(cell).quantize(Decimal("0.001"), ROUND_HALF_UP)) if "." in cell else cell or "–"


def test_every_form_of_a_table_equals_its_page(make_tables, monkeypatch):
    # Rounded in binary, this p-value would be 0.043.
    paired = PairedComparison(estimate([-0.1, -0.3]), 0.0435, 0, 0, 2)
    monkeypatch.setattr(summary, "compare_paired", lambda first, second: paired)
    for name, (page, download, command, keys) in make_tables().items():
        for language in ("es", "fr", "en"):
            lines, notes = on_page(*page, language)
            assert in_latex(get(f"{download}.tex", language)) == (lines, notes), (name, language)
        assert "trained on" in notes
        assert len(lines) > 2

        printed = mob("runs", *command).stdout.split("\n\n")[0].splitlines()
        assert [re.split(" {2,}", line) for line in printed[: len(lines)]] == lines
        assert " ".join(printed[len(lines) :]) == notes

        rows = list(csv.DictReader(io.StringIO(get(f"{download}.csv"))))
        assert rows[0]["notes"] == notes
        for row, line in zip(rows, lines[1:], strict=True):
            for key, cell in zip(keys, line, strict=True):
                if key in ("algorithm", "measure", "label", "page"):
                    assert "".join(re.findall(r"\((.*)\)", cell)) == row.get("marks", "")
                elif "(" in cell:
                    assert cell == "{} ({}, {})".format(*(rounded(row[key + end]) for end in ("", " low", " high")))
                else:
                    assert cell == rounded(row[key])


def test_the_leaderboard_has_ranks_marks_and_the_people(make_tables):
    page, *_ = make_tables()["leaderboard"]
    assert [line[:2] for line in on_page(*page)[0][1:]] == [
        ["1", "whole"],
        ["–", "learnt (Left out 1 of these 4 pages; Trained on 4 of these 4 pages)"],
        ["–", "People with each other"],
    ]


@pytest.mark.services
@pytest.mark.parametrize(("language", "figure"), [("en", "0.667"), ("es", "0,667"), ("fr", "0,667")])
def test_the_latex_of_every_table_compiles(make_tables, collection, tmp_path, language, figure):
    collection.pages.update(title=HOSTILE)
    tables = [get(f"{download}.tex", language) for _page, download, *_ in make_tables(HOSTILE).values()]
    text = typeset(tmp_path, tables)
    assert figure in text
    assert "[U+4E2D][U+6587] [U+1F600]" in text


def test_only_runs_with_a_page_in_common_are_offered_for_comparison(evaluator, collection, captures):
    released(evaluator, collection)
    results = [result(capture.pk) for capture in captures]
    train, test, both = (
        scored(evaluator, collection, results, release="v1", split=split)["id"] for split in ("train", "test", "")
    )
    assert lxml.html.fromstring(get(f"/runs/{test}/")).xpath("//select[@name='with']/option/@value") == [both]
    for address in (f"/runs/{test}/comparison/?with={train}", f"/api/v1/runs/{test}/comparison/{train}.tex"):
        answer = pages_as().get(address)
        assert (answer.status_code, "no page in common" in answer.text) == (400, True)


def lines_of(form, captures):
    if form == "jsonl":
        return [json.dumps(result(capture.pk)) for capture in captures]
    rows = [f"{capture.page.url},200,400,0,{block.y},200,200" for capture in captures for block in HALVES]
    return [HEADER, *rows]


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_a_malformed_line_is_named_and_its_page_is_left_out(evaluator, collection, captures, tmp_path, form):
    lines = lines_of(form, captures)
    lines[1] = lines[1][:-9]
    path, client = tmp_path / "mine", pages_as(evaluator)
    path.write_text("\n".join(lines))
    file = SimpleUploadedFile("mine", path.read_bytes())
    address = client.post("/collections/news/new-run/", {"algorithm": "mine", "file": file}).url
    settle()
    assert "line 2" in client.get(address).text
    assert "line 2" in mob("runs", "add", "news", path, "--algorithm", "mine").stderr
    assert [(run.f1, run.figures["left_out"]) for run in Run.objects.all()] == [(0.75, 1)] * 2


def test_faults_beyond_those_that_are_named_are_counted(evaluator, collection, captures, tmp_path):
    (tmp_path / "mine").write_text("\n".join(lines_of("jsonl", captures) + ["{"] * 53))
    assert "gave 53 notices" in mob("runs", "add", "news", tmp_path / "mine", "--algorithm", "mine").stderr


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_a_file_with_nothing_readable_is_refused(evaluator, collection, captures, form):
    text = "\n".join(line if line.startswith("url") else line[:-9] for line in lines_of(form, captures))
    body = {"algorithm": "mine", "file": SimpleUploadedFile("mine", text.encode())}
    answer = api_as(evaluator).post("/api/v1/collections/news/runs", body, format="multipart")
    assert (answer.status_code, "No page of the results can be read" in answer.text) == (400, True)
    assert not Run.objects.exists()


def test_the_leaderboard_says_what_flatters_a_test_split(evaluator, collection, captures):
    released(evaluator, collection, split_by="page", test_percent=50)
    scored(evaluator, collection, [result(each.pk) for each in captures], release="v1", split="test")
    before = get("/collections/news/algorithms/")
    assert "split by page" in before
    assert "on the training side" not in before
    released(evaluator, collection, "v2", split_by="site", test_percent=0)
    assert get("/collections/news/algorithms/").count("on the training side") == 1
