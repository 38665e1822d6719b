import gzip
import io
from dataclasses import fields
from pathlib import Path

import pytest
from pyarrow.parquet import ParquetFile

from pageseg.corpus import parquet
from pageseg.corpus.row_files import line_of, writer_for
from pageseg.errors import InputError
from pageseg.mining.main_text.chunks import TextChunk
from pageseg.mining.site_templates.batch import StrippedPage

BARE = {"file": "a.html", "cluster": 0, "text": "Añejo\u2028\n"}
CHUNK = {"headings": [], "markdown": "Rye", "xpaths": ["/HTML"], "box": {"x": -1, "y": 2, "width": 3, "height": 4}}
FULL = dict.fromkeys(parquet.SCHEMA.names, "known") | {"cluster": 1, "chunks": [CHUNK]}


def written(name, rows):
    file = io.BytesIO()
    writer_for(Path(name))(map(line_of, rows), file)
    return file.getvalue()


def test_parquet_has_one_schema_whatever_the_first_rows_hold(monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_BYTES", 60)
    file = ParquetFile(io.BytesIO(written("rows.PARQUET", [BARE, BARE, FULL])))
    assert file.num_row_groups == 2
    assert file.read().to_pylist() == [dict.fromkeys(FULL) | BARE] * 2 + [FULL]
    assert file.schema_arrow == ParquetFile(io.BytesIO(written("rows.parquet", [BARE]))).schema_arrow


def test_the_schema_has_a_column_for_every_field():
    assert set(parquet.SCHEMA.names) == {each.name for each in fields(StrippedPage)}
    assert {each.name for each in parquet.CHUNKS.value_type} == {each.name for each in fields(TextChunk)}


def test_gzip_holds_the_lines_and_no_time_or_name():
    packed = written("rows.jsonl.gz", [BARE, FULL])
    assert gzip.decompress(packed) == written("rows.jsonl", [BARE, FULL])
    assert packed[3:8] == bytes(5)


@pytest.mark.parametrize("name", ["rows", "rows.json", "rows.gz", "rows.parquet.gz"])
def test_an_ending_that_names_no_format_is_refused(name):
    with pytest.raises(InputError, match=r"End it with \.jsonl"):
        writer_for(Path(name))
