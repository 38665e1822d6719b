import csv
import io
import json

from tests.support.shops import shop


def test_learning_editing_and_applying(mob, tmp_path):
    pages = shop("book-byline_in_heading", 6)
    files = [tmp_path / f"{number}.html" for number in range(6)]
    for file, (html, _) in zip(files, pages, strict=True):
        file.write_text(html)
    (stranger := tmp_path / "stranger.html").write_text("<p>Another site")
    wrapper = tmp_path / "shop.json"
    assert mob("wrapper", "learn", *files[:5], "--out", wrapper).returncode == 0
    assert mob("wrapper", "edit", wrapper, "--rename", "isbn_13=isbn", "--drop", "format").returncode == 0
    assert "format (dropped)" in mob("wrapper", "show", wrapper).stdout
    assert "isbn" in json.loads(mob("wrapper", "schema", wrapper).stdout)["properties"]

    done = mob("wrapper", "apply", wrapper, stranger, tmp_path / "absent.html", files[5])
    misfit, line = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, misfit["data"], done.stderr.count("Error:")) == (2, None, 2)
    assert "does not fit" in misfit["error"]
    assert (line["file"], line["data"]["isbn"]) == (str(files[5]), pages[5][1]["isbn_13"])

    table = mob("wrapper", "apply", wrapper, *files, "--format", "csv").stdout
    assert [row["isbn"] for row in csv.DictReader(io.StringIO(table))] == [truth["isbn_13"] for _, truth in pages]
