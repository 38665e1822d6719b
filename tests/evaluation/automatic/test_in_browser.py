import pytest

from tests.support.accessibility import serious_faults

pytestmark = [pytest.mark.browser, pytest.mark.slow]

_FILL = """
from accounts.models import User
from repository.named_collections import get_or_add_collection
from tests.support.drawn_pages import demo_page, news_page
from tests.support.site import make_capture, segment
collection, user = get_or_add_collection("Automatic", public=False)[0], User.objects.get(username="automatic")
collection.members.add(user)
for layout, coarse, _ in map(news_page, range(2)):
    segment(make_capture(collection, width=layout.width, height=layout.height, layout=layout), user, coarse, 8)
for name in ("ledger-front-1", "ledger-front-2"):
    capture = make_capture(collection, demo_page(name), url="https://automatic.example/")
print(capture.pk)
"""


def _cut_and_fold(tab, address):
    def drawn():
        shapes = tab.locator(".overlay g:not(.unfolded, .folded-away)")
        return set(shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.block - 1)"))

    tree = tab.request.get(address).json()["tree"]
    for granularity in (0, 8, 10):
        tab.get_by_role("slider").fill(str(granularity))
        assert drawn() == {index for index, node in enumerate(tree) if granularity in node["granularities"]}
    tab.reload()
    tab.locator('g[data-block="1"]').click()
    assert drawn() == {index for index, node in enumerate(tree) if node["parent"] == 0}
    assert serious_faults(tab) == []
    tab.locator("tbody").get_by_role("button", expanded=True).press("Enter")
    assert drawn() == {0}


def test_training_running_the_tree_and_the_four_uses(server, tab):
    server.add_users("automatic", role="evaluator")
    capture = server.python(_FILL).strip()
    server.log_in(tab, "automatic")
    tab.set_default_timeout(120_000)
    tab.goto(f"{server.url}/collections/automatic/algorithms/")
    tab.get_by_role("link", name="Run or train a segmenter").click()
    tab.get_by_role("button", name="Train it").click()
    tab.get_by_role("heading", name="Trained models").wait_for()
    assert serious_faults(tab) == []
    tab.get_by_role("button", name="Run it").click()
    tab.get_by_text("Trained on 2 of these 2 pages").wait_for()

    tab.goto(f"{server.url}/captures/{capture}/")
    tab.get_by_role("link", name="Tree", exact=True).click()
    _cut_and_fold(tab, f"{server.url}/api/v1/captures/{capture}/tree")
    tab.get_by_role("link", name="Uses").click()
    for use in ("Block importance", "Version diff", "HTML5", "Content blocking"):
        tab.get_by_role("link", name=use, exact=True).click()
        tab.locator(".uses [aria-current]", has_text=use).wait_for()
        assert serious_faults(tab) == []
    tab.get_by_label("Footer").check()
    tab.get_by_role("button", name="Hide them").click()
    tab.wait_for_url("**/*label=footer*")
    preview = tab.frame_locator("iframe")
    preview.get_by_text("Most read").wait_for()
    assert preview.get_by_text("Privacy").count() == 0
