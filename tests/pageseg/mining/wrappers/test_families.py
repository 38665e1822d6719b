from itertools import permutations

import pytest

from pageseg.errors import InputError
from pageseg.mining.wrappers import Extractor, MisfitError, learn_wrapper
from tests.support.small_site import TEMPLATES, contact, page, person, post, product, shelf

bare_or_not = pytest.mark.parametrize("bare", [False, True], ids=["classes", "bare"])


@bare_or_not
@pytest.mark.parametrize(("usual", "other"), list(permutations(TEMPLATES, 2)))
def test_samples_of_another_small_template_are_reported(usual, other, bare):
    strangers = []
    pages = [
        page(template, number, bare=bare) for template, count in ((other, 3), (usual, 5)) for number in range(count)
    ]
    assert learn_wrapper(pages, on_stranger=strangers.append).pages == 5
    assert strangers == [0, 1, 2]


@bare_or_not
@pytest.mark.parametrize("other", [post, person, contact, shelf])
def test_one_stray_page_among_products_is_reported(other, bare):
    strangers = []
    pages = [*(page(product, number, bare=bare) for number in range(3)), page(other, 1, bare=bare)]
    learn_wrapper(pages, on_stranger=strangers.append)
    assert strangers == [3]


def test_two_pages_of_two_templates_are_refused():
    with pytest.raises(InputError, match="do not share a template"):
        learn_wrapper([page(product, 1), page(post, 1)])


@bare_or_not
@pytest.mark.parametrize("own", TEMPLATES)
def test_only_pages_of_the_own_template_fit(own, bare):
    extractor = Extractor(learn_wrapper(page(own, number, bare=bare) for number in range(3)))
    for number in (8, 9):
        assert extractor.extract(page(own, number, bare=bare)).data
        for other in (template for template in TEMPLATES if template is not own):
            with pytest.raises(MisfitError):
                extractor.extract(page(other, number, bare=bare))


@bare_or_not
@pytest.mark.parametrize("samples", [1, 3])
@pytest.mark.parametrize(("size", "grids"), [(1, 1), (2, 1), (3, 1), (4, 3)])
def test_a_short_last_page_or_one_with_more_grids_fits(size, grids, samples, bare):
    wrapper = learn_wrapper(page(shelf, number, bare=bare) for number in range(samples))
    data = Extractor(wrapper).extract(page(shelf, 9, bare=bare, size=size, grids=grids)).data
    assert len(data[wrapper.rows]) == size * grids
