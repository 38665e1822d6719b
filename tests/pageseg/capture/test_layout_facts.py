"""A layout alone gives the facts that its boxes and tags hold."""

import pytest

from pageseg.mining.main_text.render import render
from pageseg.mining.outline import outline_of_layout

pytestmark = pytest.mark.browser

PAGE = """<p>10<sup>6</sup> t of H<sub>2</sub>O for <s>$40</s> $25
<p>as <math><msup><mi>h</mi><mn>2</mn></msup></math> grows
<h3><button>Fees</button></h3><button>Send</button>
<pre><span class=ln>1</span><b>one</b>\n<span class=ln>2</span><b>two</b></pre><ol start=3><li>step</ol>
<table><tr><th>A<th>B<th>C<tr><td rowspan=2>a<td>b<td>c<tr><td colspan=2>d</table>"""


def test_a_layout_changes_no_fact(capture, site):
    outline = outline_of_layout(capture(site.page(PAGE)).layout)
    kept = range(len(outline.chunks))
    assert render(outline, kept).splitlines() == [
        *["10⁶ t of H₂O for ~~$40~~ $25", "as $h^2$ grows", "Fees", "one", "two", "step"],
        *["A\tB\tC", "a\tb\tc", "a\td\td"],
    ]
    assert "10⁶ t of H₂O for ~~$40~~ $25" in render(outline, kept, "markdown")
    assert "\n- step\n" in render(outline, kept, "markdown")
