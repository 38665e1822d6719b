import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from jobs.models import Job
from jobs.service import start_job
from pageseg.view import View
from repository.captures import add_pending_capture, load_layout
from repository.capturing import capture_order
from repository.capturing.controls import Controls
from repository.capturing.list_jobs import LIST_JOB
from repository.models import Capture, Collection, Origin, Page
from repository.pages import get_or_add_page
from tests.support.site import api_as, pages_as, settle

URL = "https://site.test/"
RESPONSIVE = """<meta name=viewport content="width=device-width"><p id=seen></p><button id=more>More</button><script>
seen.textContent = `${innerWidth} ${matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"}`;
more.onclick = () => setTimeout(() => more.outerHTML = "<p id=late>Late", 300);
</script>"""


def texts_of(capture_id):
    return [node.text for node in load_layout(Capture.objects.get(pk=capture_id)).nodes if node.text]


@pytest.mark.browser
def test_the_browser_follows_the_controls_also_in_a_retry(owner, site, settings):
    api, controls = api_as(owner), {"width": 390, "dark": True, "click": "#more", "wait_for": "#late"}
    asked = api.post("/api/v1/captures", {"url": site.page(RESPONSIVE), **controls}).json()
    settle()
    assert Capture.objects.get().status == "failed"
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    api.post(f"/api/v1/captures/{asked['id']}/retry")
    settle()
    made = api.get(f"/api/v1/captures/{asked['id']}").json()
    assert made["view"] == asked["view"] == {"device": "phone", "dark": True}
    assert (made["width"], texts_of(made["id"])) == (390, ["390 dark", "Late"])


@pytest.mark.browser
def test_jobs_that_were_queued_before_there_were_controls_run(collection, admin, site, loopback_allowed):
    page = get_or_add_page(collection, url=site.page(RESPONSIVE))
    capture = add_pending_capture(page, View(), Origin.SERVER, None)
    start_job(capture_order.CAPTURE_JOB, {"capture_id": str(capture.pk), "file_name": "", "hide_cookie_dialogs": True})
    settle()
    listed = {"addresses": [page.url], "category_id": None, "hide_cookie_dialogs": False}
    start_job(LIST_JOB, listed, owner=admin, collection=collection)
    settle()
    assert [texts_of(each.pk) for each in page.captures.all()] == [["1366 light", "More"]] * 2


@pytest.mark.parametrize(
    ("usual", "controls", "width", "device"),
    [
        (1280, Controls(), 1280, "desktop"),
        (1280, Controls(device="desktop"), 1280, "desktop"),
        (1280, Controls(device="phone"), 390, "phone"),
        (1280, Controls(width=700), 700, "tablet"),
        (1280, Controls(device="tablet", width=1180), 1180, "tablet"),
        (400, Controls(), 400, "phone"),
        (400, Controls(device="desktop"), 1366, "desktop"),
    ],
)
def test_the_width_and_the_view_that_controls_give(usual, controls, width, device):
    collection = Collection(capture_width=usual)
    assert (controls.options(collection).window_width, controls.view(collection).device) == (width, device)


@pytest.mark.parametrize("form", ["json", "multipart"])
@pytest.mark.parametrize("click", ["a, b", ["#menu", "li:has(> a:focus-visible):nth-child(2 of .x)", r".md\:more"]])
def test_controls_reach_the_job(owner, form, click):
    body = {"url": URL, "device": "tablet", "width": 900, "dark": True, "wait_for": "[a='b']", "click": click}
    assert api_as(owner).post("/api/v1/captures", body, format=form).status_code == 202
    clicks = (click,) if isinstance(click, str) else tuple(click)
    assert Controls.among(Job.objects.get().arguments) == Controls(
        device="tablet", width=900, dark=True, wait_for="[a='b']", click=clicks
    )


@pytest.mark.parametrize(
    ("fields", "remedy"),
    [
        ({"device": "watch"}, "desktop, tablet or phone"),
        ({"device": ["phone"]}, "desktop, tablet or phone"),
        ({"width": 0}, "from 200 to 10,000"),
        ({"width": 10**30}, "from 200 to 10,000"),
        ({"width": 390.5}, "integer"),
        ({"dark": "rather"}, "boolean"),
        ({"wait_for": "text=Accept"}, "not a CSS selector"),
        ({"wait_for": "(" * 1000}, "not a CSS selector"),
        ({"wait_for": "a" * 1001}, "at most 1,000 characters"),
        ({"click": ["a", "//button"]}, "“//button” is not"),
        ({"click": {"a": 1}}, "list"),
        ({"click": ["a"] * 21}, "at most 20 clicks"),
        ({"widht": 390}, "no field “widht”. Use: url, file,"),
        ({"login": {"cookies": []}}, "no field “login”"),
    ],
)
def test_a_bad_control_is_refused_at_once(owner, fields, remedy):
    answer = api_as(owner).post("/api/v1/captures", {"url": URL, **fields})
    assert (answer.status_code, Page.objects.count(), Job.objects.count()) == (400, 0, 0)
    assert remedy in answer.json()["errors"][0]["message"]


def test_a_file_under_an_unknown_name_is_refused_and_not_taken_for_the_page(owner):
    body = {"url": URL, "login": SimpleUploadedFile("state.json", b"{}")}
    (error,) = api_as(owner).post("/api/v1/captures", body, format="multipart").json()["errors"]
    assert (error["code"], error["field"], Page.objects.count()) == ("unknown_field", "login", 0)


@pytest.mark.parametrize(
    "fields", [{"width": "100"}, {"click": "#a\r\nb["}, {"click": "a\n" * 21}, {"wait_for": "a >"}]
)
def test_the_form_shows_a_bad_control_unfolded(owner, fields):
    answer = pages_as(owner).post("/captures/new/", {"url": URL, "place": "default", **fields})
    assert (bool(answer.context["form"].errors), Page.objects.count()) == (True, 0)
    assert 'class="capture-controls" open' in answer.text
    assert answer.text.count(" autofocus") == 1
    assert 'class="capture-controls" open' not in pages_as(owner).get("/captures/new/").text
