"""The language of a page: the one it declares, or that of its words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2})\b)?(?:[-_.]|$)")
_SAME_AS = {
    "iw": "he", "in": "id", "ji": "yi", "nb": "no", "nn": "no", "jp": "ja", "cn": "zh", "cz": "cs", "dk": "da",
    "gr": "el", "ua": "uk", "us": "en", "eng": "en", "deu": "de", "ger": "de", "fra": "fr", "fre": "fr", "spa": "es",
    "ita": "it", "por": "pt", "nld": "nl", "dut": "nl", "rus": "ru", "pol": "pl", "jpn": "ja", "zho": "zh", "chi": "zh",
    "cmn": "zh", "kor": "ko", "swe": "sv", "tur": "tr", "ara": "ar",
}  # fmt: skip
_NO_LANGUAGE = frozenset({"und", "zxx", "mul", "mis", "xx", "utf", "all", "ltr", "rtl"})
_COMMON_WORDS = {
    "en": "the and of to is that for with you are this it on your from have be was in a",
    "de": "der die und das ist nicht mit den von zu für sich auf ein eine auch dem werden in im es",
    "fr": "le les et des est une pour dans qui pas sur du au vous avec de la en un que à il",
    "es": "el los las y del una por con para es más como su al de la en un que se lo no a",
    "pt": "os não uma com para do da em é dos mais ao um de que se o a e no na por as",
    "it": "il di che è per non della sono gli con una del più alla nel la un e in a le si da",
    "ca": "els amb per és dels més als però aquest les i el de la que en un una del a",
    "nl": "het een van niet zijn voor op dat met ook wordt aan te de en is in je die",
    "sv": "och att är för inte till av ett som på med det den har en i om från",
    "da": "og at er ikke til af et som på med det den har en i for fra blev efter meget være",
    "no": "og å er ikke til av et som på med det den har en i for fra ble etter mye være at",
    "fi": "ja on ei että oli se myös mutta kun ovat tai joka sekä kuin ole hän",
    "pl": "się nie jest że w z na do i jak przez dla oraz od po to są",
    "cs": "se je že na v a pro jsou jako také nebo ve který byl k s z do",
    "sk": "sa je že na v a pre sú ako aj alebo vo ktorý bol k s z do",
    "hr": "je se i u na su za da od koji kao što ili iz će biti",
    "hu": "az és hogy nem egy is a meg van volt csak már vagy ez mint",
    "ro": "și şi în cu este pe care din pentru să nu mai de la un o a",
    "tr": "ve bir bu için ile olarak çok daha olan gibi da de en sonra",
    "id": "yang dan di untuk dengan ini dari tidak itu dalam pada akan adalah",
    "vi": "và của là có các được trong cho không những một với người",
    "ru": "и в не на что с это как по для к из от он был или также",
    "uk": "і в не на що з це як для до та у від він був або також",
    "bg": "и в не на че с това като за да се от е са ще или",
    "ar": "في من على أن إلى عن التي هذا مع الذي",
    "fa": "در به از که این را است با برای",
    "hi": "के है में की और से को का हैं",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in _COMMON_WORDS.items():
    for _word in _words.split():
        _LANGUAGES_OF.setdefault(_word, []).append(_language)
_BY_SCRIPT = {
    "CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "GREEK": "el", "HEBREW": "he", "THAI": "th",
    "GEORGIAN": "ka", "ARMENIAN": "hy", "TAMIL": "ta", "BENGALI": "bn",
}  # fmt: skip


def locale_of(declared: str, sample: Callable[[], str]) -> str:
    """Such as `de` or `en-gb`, and empty where it is not known. `sample` gives some of the page's text."""
    # Themes come with `lang="en"`, whatever is then written in them.
    if declared.partition("-")[0] not in ("", "en"):
        return declared
    written = _language_of(sample(), doubts_english=bool(declared))
    return declared if written in (None, "en") and declared else written or ""


def locale_of_tag(tag: str) -> str | None:
    match = _TAG.match(tag.lower())
    if match is None or match[1] in _NO_LANGUAGE:
        return None
    return "-".join(filter(None, (_SAME_AS.get(match[1], match[1]), match[2])))


def _language_of(text: str, *, doubts_english: bool) -> str | None:
    words = text.lower().split()
    if doubts_english and 25 * sum(map(words.count, ("the", "and", "of", "with"))) > len(words):
        return "en"
    if not text.isascii() and (language := _by_script(text)):
        return language
    known = [word for word in words if word in _LANGUAGES_OF]
    counts = Counter(language for word in known for language in _LANGUAGES_OF[word])
    (best, most), (_, second) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    different = len({word for word in known if best in _LANGUAGES_OF[word]})
    is_clear = different >= (6 if doubts_english else 4) and most > 1.1 * second and most >= 0.12 * len(words)
    return best if is_clear and not (doubts_english and 2 * counts["en"] > most) else None


def _by_script(text: str) -> str | None:
    letters = [char for char in text[:: len(text) // 150 + 1] if char.isalpha()]
    counts = Counter(
        _BY_SCRIPT.get(unicodedata.name(char, "").partition(" ")[0]) for char in letters if char > "\u036f"
    )
    counts.pop(None, 0)
    if counts.total() < max(0.4 * len(letters), 8):
        return None
    return "ja" if 5 * counts["ja"] > counts["zh"] + counts["ko"] else counts.most_common(1)[0][0]
