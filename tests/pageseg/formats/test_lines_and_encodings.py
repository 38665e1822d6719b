import json

import pytest

from pageseg import text_files
from pageseg.errors import InputError
from pageseg.formats import csv_table, webis_nodes

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
HEADER = "page,page_width,page_height,x,y,width,height,label"
ROWS = ["a,90,90,0,0,9,9,nav", "b,90,90,0,0,9,9,nav", "b,90,90,9,0,9,9,ad", "c,90,90,0,0,9,9,nav"]
RECORDS = [json.dumps({"id": name, "width": 90, "height": 90, "segmentations": {"m": []}}) for name in "abc"]


def saved(tmp_path, lines, encoding="utf-8", name="results"):
    (tmp_path / name).write_bytes("\r\n".join(lines).encode(encoding, "surrogateescape"))
    return tmp_path / name


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("label", ["é", "€", "“a”", "l’été", "Ü", "<meta charset=koi8-r>ß"])
def test_a_short_table_is_read_in_each_encoding(read, tmp_path, encoding, label):
    lines = [line.replace(",", "\t") for line in (HEADER, f"a,90,90,0,0,9,9,{label}")]
    (page,), errors = read(saved(tmp_path, lines, encoding))
    assert (page.segmentations[0].blocks[0].label, errors) == (label, [])


@pytest.mark.parametrize("text", ["Ã©", "中文", "😀", "a\x85b", '<?xml version="1.0" encoding="koi8-r"?>é'])
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert text_files.decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_decides_and_is_no_part_of_the_text(encoding):
    assert text_files.decode_text("\ufeff5 €".encode(encoding)) == "5 €"


def test_an_accent_far_down_decides_the_encoding(read, tmp_path):
    (page,), _ = read(saved(tmp_path, [HEADER, *ROWS[:1] * 2000, "a,90,90,0,0,9,9,menú"], "cp1252"))
    assert page.segmentations[0].blocks[-1].label == "menú"


def test_excel_s_unicode_text_is_found_in_a_folder_and_has_decimal_commas(read, tmp_path):
    saved(tmp_path, [HEADER.replace(",", "\t"), "a\t90\t90\t0,5\t0\t9\t9\t中"], "utf-16", "blocks.txt")
    saved(tmp_path, ["[Read me]"], name="README.txt")
    (page,), errors = read(tmp_path)
    assert (page.segmentations[0].blocks[0].x, errors) == (0.5, [])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_nodes_of_a_page_are_read_in_each_encoding(encoding):
    nodes = "left,top,right,bottom,xpath\n0,0,9,9,/P[1]/text()[1]".encode(encoding)
    texts = "xpath,ncharacter,text\n/P[1]/text()[1],3,5 €".encode(encoding)
    assert webis_nodes.read(nodes, texts, 9, 9).nodes[0].text == "5 €"


def test_a_table_too_large_to_hold_is_streamed_as_utf_8(read, tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MOST_HELD_BYTES", 10)
    lines = [HEADER, "é,90,90,0,0,9,9,nav"]
    assert read(saved(tmp_path, lines, "utf-8-sig"))[0][0].id == "é"
    assert "must be in UTF-8" in read(saved(tmp_path, lines, "cp1252"))[1][0]


@pytest.mark.parametrize(
    "bad",
    [
        "b,90,90,9",
        "b",
        "b,90,90,9,0,9,9,ad,more",
        "7,b,90,90,9,0,9,9,ad",
        'b,90,90,9,0,9,9,"ad',
        'b,90,90,9,0,9,9,"a"d',
        "b,90,90,nine,0,9,9,ad",
        "b,wide,90,9,0,9,9,ad",
    ],
)
def test_a_malformed_row_costs_its_whole_page_and_no_other(read, tmp_path, bad):
    pages, errors = read(saved(tmp_path, [HEADER, *ROWS[:2], bad, ROWS[3]]))
    assert [page.id for page in pages] == ["a", "c"]
    assert "line 4" in errors[0]
    assert "The page b is left out" in errors[1]


def test_a_line_that_names_no_page_is_reported_and_costs_none(read, tmp_path):
    pages, errors = read(saved(tmp_path, [HEADER, ROWS[0], "Segmentation fault", *ROWS[1:]]))
    assert [len(page.segmentations[0].blocks) for page in pages] == [1, 2, 1]
    assert "line 3: It names none of the pages" in errors[1]


def test_lines_are_counted_past_a_cell_of_several(read, tmp_path):
    _, errors = read(saved(tmp_path, ["Title", f"{HEADER},text", f'{ROWS[0]},"one', 'two"', "", "b,90"]))
    assert "line 6 has 2 cells" in errors[0]


def test_quotes_that_never_close_do_not_take_quadratic_time(monkeypatch):
    monkeypatch.setattr(csv_table, "_MOST_LINES_READ_AGAIN", 1000)
    with pytest.raises(InputError, match="Correct the quotes"):
        list(csv_table.scan_rows(iter(["x,y\n", *['a","b\n'] * 100]), "t", ("x", "y")))


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    "bad", [RECORDS[0][:30], f"{RECORDS[0]},", "Loading…", "[INFO] done", '{"id": "caf\udcc3', '{"width": NaN}']
)
def test_a_malformed_line_of_json_costs_only_itself(read, tmp_path, place, bad):
    pages, (error,) = read(saved(tmp_path, ["", *RECORDS[:place], bad, *RECORDS[place:]]))
    assert [page.id for page in pages] == ["a", "b", "c"]
    assert f"results, line {place + 2}:" in error


@pytest.mark.parametrize("encoding", ENCODINGS[:3])
def test_a_first_line_of_another_kind_costs_only_itself(read, tmp_path, encoding):
    pages, (error,) = read(saved(tmp_path, ['{"model": "é"}', *RECORDS], encoding))
    assert (len(pages), "line 1:" in error) == (3, True)


@pytest.mark.parametrize("start", ["[", '{"pages": ['])
def test_a_broken_document_is_not_taken_for_lines(read, tmp_path, start):
    pages, (error,) = read(saved(tmp_path, [start, f"{RECORDS[0]},", RECORDS[1]]))
    assert (pages, "not valid JSON" in error) == ([], True)


def test_an_accent_that_ends_a_windows_1252_file_is_kept():
    assert text_files.decode_text("café".encode("cp1252")) == "café"
