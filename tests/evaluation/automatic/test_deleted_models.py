from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.storage import default_storage

from evaluation.automatic.choices import choose
from evaluation.automatic.model_train import delete_model, start_training
from evaluation.automatic.models import TrainedModel
from evaluation.automatic.own_labels import OwnLabels
from evaluation.automatic.segmenter_run import segment_capture, start_segmenting
from evaluation.leaderboard import Board, rank
from evaluation.models import Run, TrainingRecord
from evaluation.runs import score_again, submit_results
from pageseg.segmenters.learned import shipped_version
from repository.models import Capture
from segmentations.models import Kind
from tests.support.drawn_pages import news_page
from tests.support.site import make_capture, open_collection, segment, settle

UPGRADE = import_module("evaluation.automatic.migrations.0002_training_records")


@pytest.fixture
def model(collection, evaluator, add_news, owner):
    """It learned from three of the collection's four pages."""
    add_news(collection)
    start_training(evaluator, collection)
    settle()
    layout, coarse, _ = news_page(9, stories=range(9))
    unseen = make_capture(collection, url=layout.url, width=layout.width, height=layout.height, layout=layout)
    segment(unseen, owner, coarse, 8)
    return TrainedModel.objects.get()


def finished(run):
    settle()
    run.refresh_from_db()
    assert run.is_finished, run.job.error
    return run


def stored_run(collection, algorithm="mob", version=""):
    return finished(submit_results(None, collection, [], algorithm=algorithm, version=version))


def segmenter_run(model):
    start_segmenting(None, model.collection, choose("mob", 8, model))
    settle()
    return Run.objects.get()


def test_its_file_goes_and_its_blocks_still_get_no_rank_on_its_pages(model, collection, evaluator):
    first = segmenter_run(model)
    delete_model(evaluator, model)
    stored, again = stored_run(collection), finished(score_again(evaluator, first))
    assert not default_storage.exists(model.file)
    assert [(run.trained_on, run.f1) for run in (stored, again)] == [(3, first.f1)] * 2
    assert {standing.rank for standing in rank(Run.objects.all(), Board())} == {None}


def test_a_job_that_waits_for_it_says_that_it_is_gone(model, collection, evaluator):
    job = start_segmenting(evaluator, collection, choose("mob", 8, model))
    delete_model(evaluator, model)
    settle()
    job.refresh_from_db()
    assert "The model has been deleted" in job.error


def test_its_blocks_are_known_in_another_collection_under_an_exports_names(model, evaluator, add_news):
    version, other = model.version, open_collection("Other")
    delete_model(evaluator, model)
    captures = add_news(other, 4)
    for name, given, marked in (("mob", version, 3), (f"mob.{version}.g8", "", 3), ("mobile", version, 0)):
        for capture in captures:
            segment(capture, None, kind=Kind.ALGORITHM, name=name, version=given, blocks=news_page(0)[1], imported=True)
        assert stored_run(other, name, given).trained_on == marked


@pytest.mark.parametrize(("version", "marked"), [("0123abcd", 3), ("", 3), (shipped_version(), 0), ("1168d2e9", 0)])
def test_stored_blocks_of_an_unknown_model_get_no_rank(collection, add_news, version, marked):
    for capture in add_news(collection):
        segment(capture, None, kind=Kind.ALGORITHM, name="mob", version=version, blocks=news_page(0)[1], imported=True)
    run = stored_run(collection)
    assert (run.trained_on, "not known which pages" in "".join(run.notices)) == (marked, bool(marked))


def test_an_upgrade_reads_the_file_that_only_a_run_names(model, collection, evaluator):
    run = segmenter_run(model)
    choice = {"algorithm": "mob", "version": model.version, "granularity": 8, "model_file": model.file}
    Run.objects.update(arguments={"choice": choice})
    delete_model(evaluator, model)
    TrainingRecord.objects.all().delete()
    UPGRADE.record_training(apps, None)
    run.refresh_from_db()
    assert finished(score_again(evaluator, run)).trained_on == 3


def test_an_upgrade_takes_the_rank_from_a_model_that_was_gone_when_it_was_scored(model, collection, evaluator):
    for capture in Capture.objects.all():
        segment_capture(capture, choose("mob", 8, model), OwnLabels(capture.page.collection))
    while_it_was_there = stored_run(collection)
    delete_model(evaluator, model)
    afterwards = stored_run(collection)
    Run.objects.update(trained_on=0)
    TrainingRecord.objects.all().delete()
    UPGRADE.record_training(apps, None)
    UPGRADE.unrank_unchecked_runs(apps, None)
    assert dict(Run.objects.values_list("pk", "trained_on")) == {while_it_was_there.pk: 0, afterwards.pk: 4}
    assert stored_run(collection).trained_on == 4
