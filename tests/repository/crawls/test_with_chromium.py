import pytest

from repository.capturing import capture_make
from repository.models import Capture
from tests.support.crawled_site import Followed, captured_paths

pytestmark = pytest.mark.browser


def test_a_link_that_a_script_writes_is_followed_and_each_capture_is_whole(owner, site):
    site.page("<h1>Home</h1><script>document.write('<a href=/bu' + 'ilt>On</a>')</script>")
    site.page("<p>Reached by a script.", "/built")
    try:
        assert Followed(owner, site.url()).finish()["status"] == "done"
    finally:
        capture_make.browser.close()
    assert (captured_paths(), site.requests.count("/built")) == (["/", "/built"], 1)
    assert all(each.screenshot and each.layout and each.html and each.warc for each in Capture.objects.all())
