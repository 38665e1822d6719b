from pageseg.capture.origins import of_answer
from pageseg.fetch import Guard
from pageseg.fetch.polite import Fetcher
from pageseg.sources import CaptureOptions


def test_a_fetched_page_is_rendered_without_asking_for_it_again(site, capturer, texts):
    site.add("/build.js", "document.body.append('Built')", "text/javascript")
    options = CaptureOptions(guard=Guard(allowed_networks=("127.0.0.1",)), timeout=90)
    answer = Fetcher(delay=0).fetch(site.page("<p>Sent</p><script src=/build.js></script>"), options.guard)
    snapshot = capturer.capture(of_answer(answer, options.view), options)
    assert texts(snapshot) == ["Sent", "Built"]
    assert site.requests.count("/") == 1
