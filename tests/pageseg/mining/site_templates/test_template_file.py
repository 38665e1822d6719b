import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg import InputError
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.template_file import TemplateIndex, read_templates, write_templates

PATHS = st.frozensets(st.sampled_from([*range(6), 2**32 - 1]))


@given(PATHS, st.lists(PATHS, max_size=5))
def test_a_page_matches_the_first_template_of_which_it_holds_most(page, templates):
    shares = [len(page & paths) / (len(paths) or 1) for paths in templates]
    best = shares.index(max(shares)) if max(shares, default=0) >= 0.5 else None
    index = TemplateIndex([Template(2, paths) for paths in templates])
    assert index.match(np.array(sorted(page), dtype=np.uint32)) == best


@pytest.mark.parametrize("path", [-1, 2**32])
def test_a_path_that_is_no_hash_is_refused(path):
    with pytest.raises(InputError, match="not a file of site templates"):
        read_templates(write_templates([Template(2, frozenset({path}))]), "edited.json")
