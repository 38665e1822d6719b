import random

import numpy as np
import pytest

from pageseg.errors import InputError
from pageseg.files.page_read import read_pages
from pageseg.mining.clustering import METHODS, cluster_pages, greedy_merge, lsh, paths_of
from pageseg.mining.outline import outline_of_html
from tests.support.generated_sites import site_page


def groups(named_pages, method="lsh"):
    random.Random(0).shuffle(named_pages)
    clusters = cluster_pages([paths_of(outline) for _, outline in named_pages], method)
    found = {}
    for (name, _), cluster in zip(named_pages, clusters, strict=True):
        found.setdefault(cluster, []).append(name)
    return sorted(found.values())


@pytest.mark.parametrize("method", METHODS)
def test_a_mix_gives_one_cluster_a_site_and_lone_pages_their_own(method):
    sizes = {"alpha": 12, "beta": 2, "delta": 1, "gamma": 5, "omega": 1}
    pages = [(site, outline_of_html(site_page(site, n))) for site, size in sizes.items() for n in range(size)]
    assert groups(pages, method) == [[site] * size for site, size in sizes.items()]


def test_small_pages_that_share_only_a_header_and_a_footer_stay_alone():
    def page(site):
        parts = "".join(f'<p class="{site}-{name}">{site} {name}</p>' for name in "abcdefghijklmno")
        frame = "".join(f'<div id="{name}"></div>' for name in ("header", "nav", "search", "footer", "legal"))
        return site, outline_of_html(parts + frame)

    assert groups([page("alpha"), page("beta")]) == [["alpha"], ["beta"]]


def test_a_few_small_pages_with_no_classes_are_one_cluster():
    def page(number):
        own = "".join(f"<p>Paragraph {place} of story {number}" for place in range(8))
        return "plain", outline_of_html(f"<h2>The Courier</h2><p>Home, World, Sport{own}<p>Contact us<p>Copyright")

    assert groups(list(map(page, range(6)))) == [["plain"] * 6]


def test_one_theme_on_two_domains_is_two_clusters():
    hosts = ["www.one.co.uk", "blog.one.co.uk", "two.co.uk", "two.co.uk"]
    pages = [(host[-9:], outline_of_html(site_page("theme", n), f"https://{host}/")) for n, host in enumerate(hosts)]
    assert groups(pages) == [["one.co.uk"] * 2, ["two.co.uk"] * 2]


def test_one_theme_under_two_names_is_two_clusters():
    names = ["One", "Two"] * 3
    pages = [site_page("theme", n).replace("</title>", f" | {name}</title>") for n, name in enumerate(names)]
    assert groups(list(zip(names, map(outline_of_html, pages), strict=True))) == [["One"] * 3, ["Two"] * 3]


def test_no_pages_and_blank_pages():
    assert cluster_pages([]) == []
    assert cluster_pages([paths_of(outline_of_html("<p>"))] * 2) == [0, 1]


def test_the_quadratic_methods_refuse_too_many_layouts(monkeypatch):
    monkeypatch.setattr(greedy_merge, "MOST_LAYOUTS", 1)
    pages = [(site, outline_of_html(site_page(site, n))) for site in ("alpha", "beta") for n in range(2)]
    with pytest.raises(InputError, match="Use lsh"):
        groups(pages, "mdl")


def test_real_sites_are_never_mixed(shared_data):
    sites = [*(shared_data / "articles").iterdir(), *(shared_data / "products").iterdir()]
    pages = [
        (site.name, outline_of_html(page.text())) for site in sites for page in list(read_pages([site], print))[:12]
    ]
    for method in METHODS:
        found = groups(pages, method)
        assert all(len(set(group)) == 1 for group in found)
        assert len(found) <= 2 * len(sites)


def test_subdomains_are_one_site_unless_they_have_different_owners():
    hosts = ["www.daily.org", "sport.daily.org", "one.github.io", "two.github.io"]
    pages = [paths_of(outline_of_html(site_page("theme", n), f"https://{host}/")) for n, host in enumerate(hosts)]
    assert cluster_pages(pages) == [0, 0, 1, 2]


def test_lsh_finds_neighbours_in_other_blocks_of_its_table(monkeypatch):
    monkeypatch.setattr(lsh, "_BLOCK", 4)
    sets = [np.array([*range(1000 * (n % 5), 1000 * (n % 5) + 50), 9000 + n], dtype=np.uint32) for n in range(23)]
    assert sorted(map(sorted, lsh.cluster(sets, [1] * 23))) == [list(range(site, 23, 5)) for site in range(5)]
