"""The one rule for what an address loses."""

import pytest

from tests.support.data import ROOT

pytestmark = pytest.mark.browser
SITE = "https://site.example/"


@pytest.fixture(scope="module")
def call(browser):
    with browser.new_page() as page:
        page.route("**/*.js", lambda route: route.fulfill(path=ROOT / route.request.url.removeprefix(SITE)))
        page.route(SITE, lambda route: route.fulfill(body="", content_type="text/html"))
        page.goto(SITE)
        calling = "async ([name, given]) => (await import('/extension/shared/secrets.js'))[name](given)"
        yield lambda name, given: page.evaluate(calling, [name, given])


@pytest.mark.parametrize(
    "rest",
    [
        "?id=42&page=2",
        "?q=how+to+reset+a+password&author=ada&keyword=river",
        "?q=caf%C3%A9%20au%20lait&flag",
        "watch?v=dQw4w9WgXcQ&list=WL&t=42s",
        "?id=550e8400-e29b-41d4-a716-446655440000",
        "?state=Ohio&code=404&title=The_River_Floods_of_2019&slug=top-10-things-to-do-in-2024",
        "?from=2024-01-01T00:00:00Z&isbn=9780262033848",
        "#/orders/7?tab=open",
        "#!/inbox",
        "?id=507f1f77bcf86cd799439011&list=PLrAXtmErZgOeiKm4sgNOknGvNjby9efdf",
        "sk-telecom-results-2024?product_code=AB12345&q=RTX4090FoundersEdition",
    ],
)
def test_ordinary_parameters_stay_as_they_are_spelt(call, rest):
    assert call("cleanAddress", SITE + rest) == SITE + rest


@pytest.mark.parametrize(
    ("rest", "kept"),
    [
        ("?id=42&access_token=abc#id_token=abc", "?id=42"),
        ("?apiKey=a&X-Amz-Signature=b&PHPSESSID=c&pwd=d&%74oken=e", ""),
        ("?code=493817&state=af0ifjsldkj&q=x", "?q=x"),
        ("?x=9f8a7b6c5d4e3f2a1b0c&y=eyJhbGciOiJIUzI1NiJ9.e30.x&z=550e8400-e29b-41d4-a716-446655440000", ""),
        ("?x=kTqZbWmXaRvLpYcNdHsJ&9f8a7b6c5d4e3f2a1b0c", ""),
        ("?next=%2Fback%3Ftoken%3Dabc&to=%2Fhome", "?to=%2Fhome"),
        ("?a=1;token=abc", ""),
        ("?pw=a&authcode=b&resetkey=c&accesscode=d&id=eyJhbGciOiJIUzI1NiJ9.e30.x", ""),
        ("reset/eyJhbGciOiJIUzI1NiJ9.e30.x", "reset/-"),
        ("#/reset/eyJhbGciOiJIUzI1NiJ9.e30.x", "#/reset/-"),
        ("shop;jsessionid=ABC?id=1", "shop?id=1"),
        ("#/route?token=abc&tab=2", "#/route?tab=2"),
        ("#/access_token=abc&id_token=abc", "#/"),
        ("#/route#id_token=abc", "#/route"),
    ],
)
def test_secret_looking_parameters_go(call, rest, kept):
    assert call("cleanAddress", f"https://ada:hunter2@site.example/{rest}") == SITE + kept


@pytest.mark.parametrize(
    "typed", ["", "site.example", "javascript:go()", "https://", "https://a b/", SITE + "a" * 2000]
)
def test_what_is_no_web_address_is_refused(call, typed):
    assert call("typedAddress", typed) is None


@pytest.mark.parametrize(
    ("rest", "is_doubtful"),
    [("?id=507f1f77bcf86cd799439011", True), ("join/Xk29fPq7Lm", True), ("logo@2x.png?id=42", False)],
)
def test_what_stays_and_looks_random_is_cautioned_of(call, rest, is_doubtful):
    assert call("mayHoldSecret", SITE + rest) is is_doubtful
