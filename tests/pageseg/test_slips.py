"""Calls of the library with an argument that is nearly right."""

from pathlib import Path

import pytest

from pageseg import InputError, Snapshot, load_model, read_pages, segment, segment_tree


@pytest.mark.parametrize("kind", [str, Path])
def test_one_source_is_not_read_letter_by_letter(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page").write_text("<p>Rye")
    assert [page.file for page in read_pages(kind("page"), print)] == ["page"]


@pytest.mark.parametrize("function", [segment, segment_tree])
@pytest.mark.parametrize("given", ["page.html", Snapshot(100, 100), None])
def test_a_segmenter_says_where_a_layout_comes_from(function, given):
    with pytest.raises(InputError, match=r"load_source\(PAGE\)\.layout"):
        function(given)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.npz: No such file.*`mob train`"):
        load_model(tmp_path / "none.npz")
