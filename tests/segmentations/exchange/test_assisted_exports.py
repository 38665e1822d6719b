"""The mark of assisted work in every format, out and in again."""

import io
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image
from pyarrow import parquet

from mob.cli.commands.consensus import command as consensus
from pageseg.formats import data_set_write, exports, webis
from segmentations.exchange.collection_export import ExportOptions, export_collection
from segmentations.models import Segmentation
from tests.support.data_sets import page, work
from tests.support.evaluation import HALVES, HEIGHT, WIDTH
from tests.support.shapes import layout_of
from tests.support.site import api_as, make_capture, png, segment, settle

MARK = ['=helper, "ñet" <1>', "vips"]
_NOT_READ = {"yolo", "huggingface", "html", "svg", "png"}


@pytest.fixture
def drawn(collection, owner):
    """With unassisted work."""
    layout = layout_of((0, 0, 200, 200, 10), width=WIDTH, height=HEIGHT)
    parts = {"layout": layout, "screenshot": png(WIDTH, HEIGHT), "html": "<p>Text"}
    return segment(make_capture(collection, width=WIDTH, height=HEIGHT, **parts), owner, HALVES).capture


def text_of(content):
    if content.startswith(b"\x89PNG"):
        return str(Image.open(io.BytesIO(content)).text)
    if content.startswith(b"PAR1"):
        return str(parquet.read_table(io.BytesIO(content)).to_pylist())
    return content.decode()


def exported(collection, name, path, **options):
    export_collection(collection, None, ExportOptions(format=name, **options), path, lambda pages, _count: pages)
    return "".join(text_of(file.read_bytes()) for file in path.rglob("*") if file.is_file())


@pytest.mark.parametrize("name", data_set_write.FORMATS)
def test_every_data_set_format_marks_it_and_reads_it_again(drawn, collection, teammate, tmp_path, load, name):
    plain = exported(collection, name, tmp_path / "plain").lower()
    # These have the same columns in every export.
    assert ("assisted" in plain) == data_set_write.FORMATS[name].is_for_training
    segment(drawn, teammate, HALVES, assisted_by=MARK)
    for kind in ("best", "truth"):
        assert "vips" in exported(collection, name, tmp_path / kind, kinds=(kind,))
    assert "vips" in exported(collection, name, tmp_path / "usual")
    if name not in _NOT_READ:
        load(tmp_path / "usual")
        loaded = Segmentation.objects.filter(capture__page__collection__slug="loaded", kind="manual")
        assert {each.author.name: each.assisted_by for each in loaded} == {"owner": [], "teammate": MARK}
        load(tmp_path / "best", collection="best")
        assert Segmentation.objects.get(capture__page__collection__slug="best").assisted_by == MARK


def test_every_single_download_marks_it(drawn, teammate):
    plain, assisted = drawn.segmentations.get(), segment(drawn, teammate, HALVES, assisted_by=MARK)
    settle()
    for name in exports.FORMATS:
        paths = (f"segmentations/{plain.pk}", f"segmentations/{assisted.pk}", f"captures/{drawn.pk}/best")
        answers = [api_as().get(f"/api/v1/{path}/export/{name}") for path in paths]
        assert [answer.status_code for answer in answers] == [200] * 3
        assert ["vips" in text_of(answer.content) for answer in answers] == [False, True, True], name


def test_the_consensus_command_marks_what_rests_on_it(drawn, collection, teammate, tmp_path):
    segment(drawn, teammate, HALVES, assisted_by=MARK)
    exported(collection, "webis", tmp_path / "out")
    (path,) = tmp_path.rglob("annotations.json")
    page = webis.read(CliRunner().invoke(consensus, [str(path)]).stdout)
    assert webis.read(webis.write(page)).assisted_by == {"majority": tuple(MARK)}


def test_an_import_adds_the_mark_to_known_blocks_and_never_takes_it_away(load):
    def marks():
        return [each.assisted_by for each in Segmentation.objects.order_by("revision")]

    plain = work()
    for record in (plain, replace(plain, assisted_by=("vips",)), replace(plain, assisted_by=("VIPS",)), plain):
        load(page(record))
    assert marks() == [[], ["vips"]]
    load(page(replace(plain, blocks=(replace(plain.blocks[0], height=7),))))
    assert marks()[-1] == ["vips"]
