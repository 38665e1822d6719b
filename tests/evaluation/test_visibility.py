import io
import json
import zipfile

import pytest
from django.db.models import Q

from accounts.users import add_user
from evaluation.models import Run
from repository.models import Page
from segmentations import visibility
from tests.support.evaluation import released, result, scored, segmented_captures, submit
from tests.support.site import pages_as


@pytest.fixture
def secret(private_collection, owner, teammate, evaluator):
    """A run on a release of two pages. The first page is the one to hide."""
    private_collection.members.add(evaluator)
    captures = segmented_captures(private_collection, [owner, teammate], ("hidden.example", "shown.example"))
    released(evaluator, private_collection)
    return captures[0], scored(evaluator, private_collection, [result(each.pk) for each in captures], release="v1")[
        "id"
    ]


def about_one_page(capture, run):
    return [
        f"/captures/{capture.pk}/agreement/",
        f"/runs/{run}/pages/{capture.pk}/",
        *(f"/api/v1/captures/{capture.pk}/{end}" for end in ("agreement", "heat-map")),
    ]


def about_many_pages(run):
    return [
        *(f"/collections/secret/{end}/" for end in ("agreement", "algorithms", "runs", "releases", "releases/v1")),
        *(f"/runs/{run}/{end}" for end in ("", "pages/", f"comparison/?with={run}")),
        *(
            f"/api/v1/collections/secret/{end}"
            for end in ("agreement", "disputed", "algorithms", "algorithms.csv", "runs")
        ),
        *(f"/api/v1/collections/secret/releases{end}" for end in ("", "/v1", "/v1/download")),
        *(f"/api/v1/runs/{run}{end}" for end in ("", "/pages", "/tables/pages.csv", "/tables/means.tex")),
        *(f"/api/v1/runs/{run}/comparison/{run}{end}" for end in ("", ".csv")),
    ]


def test_only_members_see_anything_of_a_private_collection(secret, owner, outsider):
    capture, run = secret
    for client, status in ((pages_as(owner), 200), (pages_as(outsider), 404), (pages_as(), 404)):
        for address in about_one_page(capture, run) + about_many_pages(run):
            assert client.get(address).status_code == status, address


@pytest.mark.parametrize("reason", ["blind", "taken down"])
def test_a_hidden_page_is_in_no_list_report_or_download(secret, owner, monkeypatch, reason):
    capture, run = secret
    if reason == "blind":
        rule = visibility.BlindRule(lambda viewer, path: Q(**{f"{path}pk": capture.page_id}), lambda *_: False)
        monkeypatch.setattr(visibility, "BLIND_RULES", [rule])
    else:
        Page.objects.filter(pk=capture.page_id).update(taken_down=True)
    client = pages_as(owner)
    assert {client.get(address).status_code for address in about_one_page(capture, run)} <= {403, 404}
    for address in about_many_pages(run):
        answer = client.get(address)
        content = answer.getvalue()
        assert answer.status_code == 200
        assert not any(trace.encode() in content for trace in ("hidden.example", "hidden-example", str(capture.pk))), (
            address
        )
    packed = zipfile.ZipFile(io.BytesIO(client.get("/api/v1/collections/secret/releases/v1/download").getvalue()))
    assert b"hidden" not in packed.read("secret-v1/SHA256SUMS")
    assert json.loads(packed.read("secret-v1/release.json"))["withheld_pages"] == 1


def test_only_evaluators_who_are_members_start_runs_and_only_owners_delete_them(
    secret, private_collection, owner, evaluator
):
    capture, run = secret
    colleague = add_user("colleague", "evaluator")
    assert submit(owner, private_collection, [result(capture.pk)]).status_code == 403
    assert submit(colleague, private_collection, [result(capture.pk)]).status_code == 404
    private_collection.members.add(colleague)
    assert pages_as(colleague).post(f"/runs/{run}/delete/").status_code == 403
    assert pages_as(colleague).delete(f"/api/v1/runs/{run}").status_code == 403
    assert pages_as(evaluator).post(f"/runs/{run}/delete/").status_code == 302
    assert not Run.objects.exists()
