import io
import pickle
import zipfile
from dataclasses import replace

import pytest

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.segmenters import segment, segment_tree
from pageseg.segmenters.learned import model_file, shipped_model
from pageseg.segmenters.learned.examples import Truth, training_page
from pageseg.segmenters.learned.model_train import train
from tests.compatibility.storing import STORED
from tests.support.drawn_pages import news_page


def renamed(blocks):
    return [replace(block, label=f"my-{block.label}") for block in blocks]


def pages():
    return [
        training_page(layout, [Truth(renamed(coarse), 8), Truth(renamed(fine), 3)])
        for layout, coarse, fine in map(news_page, range(6))
    ]


@pytest.fixture(scope="module")
def model():
    return train(pages())


def test_it_learns_the_blocks_and_labels_of_both_levels(model):
    layout, coarse, fine = news_page(99)
    assert set(segment(layout, model, 8)) == set(renamed(coarse))
    assert set(segment(layout, model, 3)) == set(renamed(fine))


def test_it_knows_the_pages_that_it_learned_from(model):
    assert model.was_trained_on(news_page(0)[0])
    assert not model.was_trained_on(news_page(99, stories=range(9))[0])


def test_training_again_gives_the_same_file(model):
    assert model_file.write(train(pages())) == model_file.write(model)


def test_the_file_holds_the_whole_model(model):
    layout = news_page(99)[0]
    assert segment(layout, model_file.read(model_file.write(model)), 5) == segment(layout, model, 5)


def test_it_learns_both_levels_from_nested_blocks():
    def nested(coarse, fine):
        return Truth(renamed(dict.fromkeys([*coarse, *fine])), 8, is_nested=True)

    model = train([training_page(layout, [nested(*levels)]) for layout, *levels in map(news_page, range(6))])
    layout, coarse, fine = news_page(99)
    assert list(model.levels) == [2, 8]
    assert set(segment(layout, model, 8)) == set(renamed(coarse))
    assert set(segment(layout, model, 2)) == set(renamed(fine))


def test_a_model_of_the_first_format_stays_in_it_and_names_the_way_to_a_tree():
    stored = model_file.read((STORED / "0.1.0" / "model.npz").read_bytes())
    layout = news_page()[0]
    assert segment(layout, model_file.read(model_file.write(stored))) == segment(layout, stored)
    with pytest.raises(InputError, match=r"gives no tree\. Train it again"):
        segment_tree(layout, stored)


def test_too_little_ground_truth_is_refused():
    layout, coarse, _ = news_page()
    stray = [Block(333, 333, 40, 400)]
    with pytest.raises(InputError, match="there are 1"):
        train([training_page(layout, [Truth(coarse)]), training_page(layout, [Truth(stray)])])


def test_the_shipped_model_is_small():
    assert len(model_file.write(shipped_model())) < 5_000_000


def test_other_files_are_refused(model):
    data = model_file.write(model)
    for other in (b"", data[: len(data) // 2], pickle.dumps({"trees": []})):
        with pytest.raises(InputError, match="not a model"):
            model_file.read(other)


def test_a_model_with_other_features_asks_to_be_trained_again(model):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(model_file.write(model))) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"link_density"', b'"colour"'))
    with pytest.raises(InputError, match="Train it again"):
        model_file.read(changed.getvalue())
