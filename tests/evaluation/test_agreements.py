import io

import numpy as np
import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from evaluation import agreements
from evaluation.models import CaptureAgreement
from pageseg.metrics.edges import write_edge_image
from segmentations.edge_images import keep_edge_images
from segmentations.withdrawal import withdraw
from tests.support.evaluation import HALVES, WHOLE, drawn_capture
from tests.support.site import api_as, make_capture, pages_as, segment, settle


def let_time_pass():
    settle()
    CaptureAgreement.objects.exclude(due_at=None).update(due_at=timezone.now())
    settle()


def agreement(capture):
    return api_as().get(f"/api/v1/captures/{capture.pk}/agreement")


def test_a_capture_s_agreement_follows_uploads_and_withdrawals(collection, owner, teammate, outsider):
    capture = drawn_capture(collection, "https://a.example/")
    segment(capture, owner, HALVES)
    assert agreement(capture).json()["errors"][0]["code"] == "too_few"
    second = segment(capture, teammate, WHOLE)
    figures = agreement(capture).json()["figures"]
    assert set(figures) == {"overall", "pixels", "nodes", "chars", "edges-fine", "edges-coarse"}
    assert figures["pixels"] == {"f1": pytest.approx(2 / 3), "max": 1}
    third = segment(capture, outsider, HALVES)
    assert agreement(capture).json()["f1"] == pytest.approx(7 / 9)
    withdraw(second)
    assert agreement(capture).json()["f1"] == 1
    withdraw(third)
    assert agreement(capture).status_code == 404


def test_the_background_ranks_a_collection_s_pages(collection, captures, teammate):
    segment(captures[2], teammate, WHOLE)
    settle()
    assert api_as().get("/api/v1/collections/news/agreement").json()["pending"] == 4
    let_time_pass()
    means = api_as().get("/api/v1/collections/news/agreement").json()
    assert (means["captures"], means["pending"]) == (4, 0)
    assert means["figures"]["chars"] == {"f1": pytest.approx(11 / 12), "max": 1, "captures": 4}
    assert means["figures"]["edges-fine"]["captures"] == 4
    assert api_as().get("/api/v1/collections/news/disputed").json()["results"][0]["capture"] == str(captures[2].pk)
    page = pages_as().get("/collections/news/agreement/")
    assert [column.count for column in page.context["columns"]] == [0, 0, 0, 0, 0, 0, 1, 0, 0, 3]


def test_a_large_collection_s_means_are_read_once_for_a_while(collection, captures):
    let_time_pass()
    collection.page_count = 100_000
    collection.save()
    means = api_as().get("/api/v1/collections/news/agreement").json()
    CaptureAgreement.objects.all().delete()
    assert api_as().get("/api/v1/collections/news/agreement").json() == means
    cache.clear()
    assert api_as().get("/api/v1/collections/news/agreement").json() != means


def test_the_heat_map_follows_a_new_upload(captures, teammate):
    def opacity():
        answer = api_as().get(f"/api/v1/captures/{captures[0].pk}/heat-map")
        return Image.open(io.BytesIO(answer.getvalue())).convert("RGBA").getpixel((100, 100))[3]

    assert opacity() == 0
    segment(captures[0], teammate, WHOLE)
    assert opacity() > 100


def test_an_upload_does_no_work_for_agreement(captures, outsider):
    with CaptureQueriesContext(connection) as queries:
        segment(captures[0], outsider, WHOLE)
    assert not [query for query in queries if "evaluation_" in query["sql"]]


def test_work_that_comes_during_a_measurement_is_counted_later(captures, teammate, monkeypatch):
    figures = agreements._figures

    def interrupted(row):
        measured = figures(row)
        segment(captures[0], teammate, WHOLE)
        settle()
        return measured

    with monkeypatch.context() as patch:
        patch.setattr(agreements, "_figures", interrupted)
        assert agreement(captures[0]).json()["f1"] == 1
    let_time_pass()
    assert captures[0].agreements.get().f1 == pytest.approx(2 / 3)


def test_a_data_set_s_own_edge_images_are_used(collection, owner, teammate):
    capture, edges = make_capture(collection, width=200, height=400), np.zeros((400, 200), dtype=bool)
    edges[10, 10] = True
    keep_edge_images(capture, {"edges-fine": write_edge_image(edges), "edges-coarse": b"broken"})
    segment(capture, owner, HALVES)
    segment(capture, teammate, WHOLE)
    figures = agreement(capture).json()["figures"]
    assert (set(figures), figures["edges-fine"]["f1"]) == ({"overall", "pixels", "edges-fine"}, 1)
