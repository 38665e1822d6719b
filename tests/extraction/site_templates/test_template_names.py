from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_types import PAGE_TYPE_NAMES
from pageseg.mining.main_text.learned.model import PAGE_TYPES
from repository.models import Capture, Page, Trust
from repository.removal import erase_everywhere
from tests.support.site import api_as, make_capture, pages_as


def add_template(collection, domain, pages, page_type=""):
    """`pages` are addresses, each with its title after a space."""
    template = SiteTemplate.objects.create(collection=collection, learned={}, learned_at_size=len(pages))
    for address, _, title in (page.partition(" ") for page in pages):
        capture = make_capture(collection, url=f"https://{address}", title=title)
        known = {"template": template, "domain": domain or address.split("/")[0], "page_type": page_type}
        PageContent.objects.create(page=capture.page, collection=collection, capture=capture, **known)
    return template


def names(**query):
    """The oldest first."""
    found = api_as().get("/api/v1/collections/news/templates", query).json()["results"]
    return [each["name"] for each in reversed(found)]


def test_every_type_has_a_name():
    assert set(PAGE_TYPE_NAMES) == set(PAGE_TYPES)


def test_a_name_tells_the_type_the_address_and_the_title(collection):
    stories = [f"www.mill.test/news/{year}/rye Rye in {year} | Mill News" for year in range(2020, 2026)]
    add_template(collection, "mill.test", [*stories, "mill.test/about About"], "article")
    add_template(collection, "", [f"mill.test/topic.php?t={n} Oven {n} - Bakers’ Corner" for n in range(4)], "forum")
    add_template(collection, "", [f"{town}.mill.test/caf%C3%A9/{town}" for town in ("york", "bath", "ely")])
    assert names() == [
        "Articles · mill.test/news",
        "Forum threads · mill.test/topic.php · “Bakers’ Corner”",
        "mill.test/café",
    ]
    assert "Articles · mill.test/news" in pages_as().get("/collections/news/templates/").text


def test_pages_with_no_address_are_named_by_their_titles(collection):
    add_template(collection, "", [f"a.test/{n} Loaf {n} | The Oven" for n in range(3)])
    add_template(collection, "", [f"b.test/{n} Bun {n}" for n in range(2)])
    PageContent.objects.update(domain="")
    assert names() == ["“The Oven”", "A shared template"]


def test_namesakes_are_numbered_alike_wherever_they_are_shown(collection):
    add_template(collection, "", ["mill.test/a", "mill.test/b"])
    later = add_template(collection, "", ["mill.test/c", "mill.test/d", "mill.test/e"])
    assert (names(), names(page_size=1)) == (["mill.test", "mill.test (2)"], ["mill.test (2)"])
    assert "mill.test (2)" in pages_as().get(later.get_absolute_url()).text


def test_a_name_holds_nothing_of_pages_that_are_hidden_or_gone(collection):
    add_template(collection, "", [*(f"mill.test/secret/{n} {n} | Plot" for n in range(9)), "mill.test/open"])
    secret = list(Capture.objects.filter(page__url__contains="secret").values_list("pk", flat=True))
    assert names() == ["mill.test/secret · “Plot”"]
    Page.objects.filter(captures__in=secret).update(taken_down=True)
    assert names() == ["mill.test"]
    Page.objects.update(taken_down=False)
    Capture.objects.filter(pk__in=secret).update(trust=Trust.HIDDEN)
    assert names() == ["mill.test"]
    Capture.objects.update(trust=min(Trust))
    erase_everywhere(Capture.objects.filter(pk__in=secret))
    assert names() == ["mill.test"]
