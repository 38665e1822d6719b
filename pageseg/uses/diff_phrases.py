"""How pages write what passes by itself (clocks, ages, counters) and what a reader comes for (stock, events)."""

import re

from pageseg.mining.values.months import MONTH_NAMES
from pageseg.money import PRICE

LONGEST_NOTE = 200
"""A longer line is running text, in which every figure is a statement."""

# Wherever this class ignored case, compiling would fold each of its 28,000 characters.
_LETTER = r"(?-i:[^\W\d_\u3040-\u30ff\u3400-\u9fff])"


def _any_of(phrases: str) -> str:
    """Patterns with spaces between, in which `_` is a space. Each matches whole words."""
    return rf"(?<!{_LETTER})(?:{'|'.join(phrases.split()).replace('_', ' ')})(?!{_LETTER})"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_COUNT = rf"(?<![\d.,])\d+(?:[.,'’ ]\d+){{0,4}}(?: ?(?:k|m|mil|mio|тыс|万)(?!{_LETTER})\.?)?\+?"
_SOME = rf"(?:\d+ ?|{_any_of('an? one a_few several few una? unos unas une quelques eine[mr]? wenigen uma? een')} )"
_UNIT = _any_of(
    r"""[smhdwyj] mo secs? mins? hrs? wks? yrs? std sek se[ckg][ou]nd\w* minu\w+ moments? instants? hours? days? weeks?
    months? years? horas? d[ií]as? semanas? m[eê]s(?:es|[ei])? a[ñn]os? heures? jours? semaines? mois ans? stunden?
    tag(?:en?)? wochen? monat(?:en)? jahr(?:en)? or[ae] giorn[oi] settiman[ae] ann[oi] uur dag(?:en|ar)? weken timm\w+
    godz\w* dni dzień tygod\w+ секунд\w* минут\w* час\w* дн\w+ день недел\w+ месяц\w* dakika saat gün"""
)
_SPAN = rf"(?:{_SOME}{_UNIT}\.?,? ?){{1,4}}"
_ABOUT = rf"(?:{_any_of('about over almost less_than environ etwa más_de cerca_de')} )?"
_AGE = _compiled(
    rf"{_ABOUT}{_SPAN}{_any_of('ago fa geleden sedan temu назад önce atrás')}"
    rf"|{_any_of('hace il_y_a vor há för')} {_ABOUT}{_SPAN}"
    # These words say "ago" whatever the unit.
    rf"|\d+ \S+ {_any_of('(?:yang_)?lalu sitten siden tagasi ezelőtt тому trước पहले ที่แล้ว')}"
    rf"|{_any_of('před pred acum prieš pirms prije πριν(?:_από)? преди منذ قبل')} \d+ \S+$"
    r"|\d+ ?(?:秒|分钟?|分鐘|小时|小時|時間|天|日|週間|周|[かヶ个]月)前"
    rf"|\d+ ?(?:초|분|시간|일) 전|刚刚|たった今|"
    + _any_of("just_now moments_ago last_(?:week|month)$ ahora_mismo à_l['’]instant gerade_eben только_что")
)
_COUNTED = (
    _any_of(
        r"""(?:page)?views? viewed likes? dislikes? comments? repl(?:y|ies) responses? shares? reads readers hits plays
        visits? visitors? followers? subscribers? retweets? reposts? reactions? claps upvotes? downloads reviews ratings
        posts topics answers bookmarks saves favou?rites watching viewing online kudos karma
        visitas? vistas? visualiza\w+ comentarios? comentários? me_gusta seguidores respuestas lecturas curtidas
        compartidos? vues? j['’]aime commentaires? partages? abonnés réponses? visites visiteurs? avis
        aufrufe? kommentare? antworten besucher\w* bewertungen gefällt_mir visualizzazioni commenti mi_piace weergaven
        reacties wyświetle\w+ komentarz\w* просмотр\w* комментари\w+ лайк\w*
        zobrazení komentář\w* visning(?:er|ar) kommentarer dilihat komentar görüntülenme yorum"""
    )
    + "|阅读|浏览|评论|点赞|閲覧|回視聴|コメント|いいね|조회수?|댓글|[♥❤♡👁👍👎💬]"
)
_PEOPLE = _any_of(
    "people persons? users? members? guests? others shoppers customers readers personas usuarios personnes personen"
)
_ATTEND = _any_of("online viewing watching looking viewed liked? found viendo regardent en_ligne en_línea sehen")
_COUNTER = _compiled(
    rf"{_COUNT} ?(?:{_any_of('new total page de')} |[次件条]の?)?(?:{_COUNTED})"
    rf"|(?:{_COUNTED})(?: count| number| no\.)?[\ufe0f数量 :：(#]{{0,4}}{_COUNT}"
    rf"|{_COUNT} {_PEOPLE}(?: {_any_of('are is have currently now están sont')}){{0,2}} {_ATTEND}\D*"
    rf"|{_any_of('read seen shared downloaded visto leído vu lu')} {_COUNT} {_any_of('times veces fois')}"
    rf"|{_COUNT}[ -]min(?:ute)?s? read\b|{_COUNT} mal {_any_of('gelesen angesehen')}"
    rf"|^{_COUNT} thoughts? on (?=\W)|{_COUNT} (?:sold|bought) in (?:the )?(?:last|past) (?:\d+ )?{_UNIT}"
    rf"|^{_any_of('no one (?:leave|add|write|post)_a be_the_first_to sin aucun keine')} (?:{_COUNTED}|review)(?: yet)?$"
)
# A counter may be a whole sentence. Unlike a statement, it has no words but these two sorts.
_AUDIENCE = _compiled(
    rf"{_COUNTED}|"
    + _any_of(
        "visited accessed liked seen shared downloaded read(?:ing|er)? counter discussion carts? baskets? helpful"
    )
)
_FILLER = _compiled(
    rf"{_PEOPLE}|"
    + _any_of(
        """this that the our their a an it you there is are was were has have had been by of in on to so far since page
        site website article post story thread topic video product item times? total unique number count hit all other
        right now currently today week month last join st nd rd th k x more show customer votes?
        esta este página artículo ha sido veces cette cet été fois diese[rs]? seite wurde mal"""
    )
)
_SINCE = _compiled(r"since \d{4}")
_NOTE_PART = re.compile(r"[^|·•]+")
_TOKEN = _compiled(
    rf"{_any_of('request ray trace session visitor csrf token nonce timestamp')}(?: id| token)?[ :=#]+"
    r"(?=[a-z-]*\d)[\da-z-]{8,}|(?:©|copyright)(?: ©)? ?\d{4}(?: ?[-–] ?\d{4})?"
)
COUNTER_LABEL = _compiled(rf"\W*(?:total )?(?:{_COUNTED})\W*")
_VOTES = _compiled(rf"^\W*{_COUNT} {_any_of('votes? votos? points?')}(?=\W*$| by )")
# A count within a phrase is a statement, as in "up to 10 downloads a month". The null stands for the count.
_JOINT = _any_of("on of from all see view show read are has with and by to for in so since today now y et und sur en")
_IN_PHRASE = re.compile(rf"(?<!\w)(?:up to|(?!{_JOINT})[a-z]{{2,}}) \0|\0 (?!{_JOINT})[a-z]|Up to \0")

_MONTHS = {form for names in MONTH_NAMES.values() for form in re.split("[ /]", names)}
_MONTH = _any_of(" ".join(sorted(_MONTHS)) + " jan feb mar apr jun jul aug sept? oct nov dec")
_WEEKDAY = _any_of(
    """(?:mon|tues|wednes|thurs|fri|satur|sun)day mon tues? wed thur?s? fri sat sun lunes martes miércoles jueves
    viernes sábado domingo (?:lun|mar|mercre|jeu|vendre|same)di dimanche (?:mon|diens|donners|frei|sams|sonn)tag
    mittwoch (?:lune|marte|mercole|giove|vener)dì sabato domenica"""
)
_NEAR_DAY = _any_of("today yesterday hoy ayer aujourd['’]hui hier heute gestern oggi ieri hoje ontem сегодня вчера")
TIME = _compiled(rf"(?<!\d)\d\d?(?:[:h]\d\d(?::\d\d)?|[時时]\d\d?分)|(?<!\d)\d\d? ?{_any_of('[ap]m uhr')}")
DAY = _compiled(rf"{_MONTH}|{_WEEKDAY}|{_NEAR_DAY}|(?<!\d)\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|\d[月월]")
_CALENDAR = _compiled(
    rf"{_MONTH}|{_WEEKDAY}|{_NEAR_DAY}|\d+(?:st|nd|rd|th|er|h(?=\d))?|[年月日時时分秒년월일]|(?:星期|周)\w|\w曜日|"
    + _any_of(r"[ap]\.?m uhr gmt utc [ecmp][sd]?t ces?t bst ist jst at on of de del à um a_las t z")
)
_DURATION = _compiled(rf"(?<![\d.,])\d+(?:[.,]\d+)? ?{_any_of('[smhdw] ms secs? seconds? queries')}")
_HOURS = _compiled(r"\d(?: ?[ap]m| ?h| uhr)? ?(?:[-–—]|to|bis|à) ?\d\d?(?:[:h]\d\d| ?[ap]m)")
STAMP = _compiled(
    _any_of(
        r"""updated refreshed modified edited generated rendered loaded posted published active seen as_of
        served retrieved last_checked (?:load|execution|render)_time uptime clock ^now(?=:) the_time_is time_in
        last_(?:activity|post|reply|visit|login|check(?:ed)?|update|changed?|sync\w*|online)
        (?:local|current|server)_(?:time|date) (?:time|is)_now it_is today['’]s_date actualiza\w+ publicado son_las
        hora_(?:local|actual) mise?_à_jour publié il_est heure_locale nous_sommes stand aktualisiert es_ist uhrzeit
        aggiorna\w+ atualiza\w+ bijgewerkt обновлено сейчас"""
    )
    + rf"|{_NEAR_DAY}|更新|现在|現在"
)
_COUNTDOWN = _compiled(
    rf"(?:\d+ ?{_UNIT}[ ,:]*){{1,3}}\d+ ?{_any_of('s secs? seconds?')}|(?<=\bends in )\d\d?(?::\d\d)+"
    rf"|(?:(?<=\bends in )|(?<=\border within ))(?:\d+ ?{_UNIT}[ ,]*){{1,4}}"
)
EVENT = _compiled(
    _any_of(
        r"""when date deadline due starts? begins? ends? opens? opening closes? until doors kick-?off departs? departure
        leaves arriv\w+ duration deliver\w+ event concert meeting schedule fecha cuándo plazo horario quand horaires?
        wann termin beginn"""
    )
)
STOCK = _compiled(
    _any_of(
        r"""stock sold_out (?:un)?available availability discontinued (?:pre|back)-?order\w* only_\d+_left
        add_to_(?:cart|bag|basket) agotad[oa]s? (?:in)?disponib\w+ existencias épuisée? rupture lager ausverkauft
        lieferbar verfügbar vorrätig esaurito esgotado estoque voorraad uitverkocht (?:nie)?dostępny наличии"""
    )
    + "|在庫|売り切れ|有货|缺货|售罄|품절"
)
NEGATION = _compiled(
    _any_of("not no never cannot none without nunca sin pas jamais sans nicht kein\\w* nie ohne non não niet не нет")
    + r"|n['’]t\b|[不没無无]|ない|ません"
)
_ADVERT = (
    r"(?:ads?|advert(?:isement|ising)?s?|(?:sponsored|promoted)(?: (?:content|links?|post|stories|by .{1,40}))?"
    r"|paid (?:content|links?|post)|(?:a (?:word|message) )?from our (?:sponsors?|partners?)"
    r"|ads by .{1,30}|publicidade?|patrocinado|publicité|sponsorisé|anzeige|werbung|pubblicità|advertentie|reklama"
    r"|реклама|広告|广告|광고)"
)
ADVERT_LABEL = _compiled(rf"\W*{_ADVERT}\W*")
ADVERT_LEAD = _compiled(rf"\W*(?!ads\b|advertising){_ADVERT} ?(?:[:|·•\])]| [-–—]) ")
SUGGESTION_HEADING = _compiled(
    _any_of(
        r"""(?:may|might)_(?:also_)?(?:like|enjoy|be_interested) also_(?:like|viewed|bought|read) recommended_for
        ^recommend(?:ed|ations)$
        (?:recommended|similar|popular|suggested)_(?:articles|posts|stories|products|items|reading)
        ^related trending most_(?:read|popular|viewed|shared) ^more_(?:from|like) read_(?:next|also) up_next
        ^popular_(?:this|today|now) editor['’]?s['’]?_picks? ^keep_reading läs_också
        recently_viewed around_the_web don['’]t_miss interesar\w* relacionad[oa]s más_le[ií]d[oa]s? recomendamos
        lire_aussi aimerez plus_lus similaires interessieren ähnliche meistgelesen interessarti correlati leia_também
        lees_ook читайте_также похожие"""
    )
    + "|関連記事|おすすめ|相关(?:文章|推荐|阅读)|猜你喜欢"
)
_FIGURE = re.compile(r"(?:(?<![\w.,])[-−])?\d+(?:[.,]\d+)*|[$£¥₠-₿฿%✓✔✗✘✅❌≤≥<>★☆▲▼↑↓]")
_WORDS = re.compile(rf"{_LETTER}+")
_SECONDS = _compiled(r"\d\d:\d\d:\d\d|\d:\d\d:\d\d ?[ap]m")
_ODD_MINUTE = _compiled(r"(?<![\d:])(?:[01]\d|2[0-3])[:h][0-5][1-46-9]|\d:\d[1-46-9] ?[ap]m")
_VALUE_WORDS, _SENTENCE_WORDS, _TICK_WORDS, _NOTE_WORDS = 3, 5, 10, 14


def figures_in(text: str) -> list[str]:
    return _FIGURE.findall(text)


def is_round_count(text: str) -> bool:
    """Such as "10,000 visitors", which a plan may grant and a counter seldom shows."""
    return bool(_COUNTER.search(text)) and all(figure.endswith("0") for figure in figures_in(text))


def is_moment(text: str) -> bool:
    """A date or a time, and nothing else."""
    has_one = len(text) <= LONGEST_NOTE and (TIME.search(text) or DAY.search(text))
    return bool(has_one) and not any(map(str.isalpha, _CALENDAR.sub("", text)))


def is_period(text: str) -> bool:
    """From one time of day to another, which no clock shows."""
    return bool(_HOURS.search(text))


def shows_seconds(text: str) -> bool:
    return bool(_SECONDS.search(text))


def is_tick(before: str, after: str) -> bool:
    """In any language: only the moment differs, and it is not one that people appoint, as they do 19:30."""
    texts = (before, after)
    if any(len(_WORDS.findall(text)) > _TICK_WORDS or EVENT.search(text) or is_period(text) for text in texts):
        return False
    if not all(map(TIME.search, texts)) or TIME.findall(before) == TIME.findall(after):
        return False
    is_odd = shows_seconds(before) or (not before.endswith(".") and any(map(_ODD_MINUTE.search, texts)))
    return is_odd and _without_moments(before).split() == _without_moments(after).split()


def is_value(text: str, *, in_list: bool = False) -> bool:
    """It says how much or when, and not what. So it names no item, and may well stand under another.

    In a list's entry, a word beside a price is the name of what has that price.
    """
    if len(text) > LONGEST_NOTE:
        return False
    rest = without_passing(text)
    if not any(map(str.isalpha, rest)) or is_moment(rest):
        return True
    is_price = PRICE.search(rest) and not (in_list and _WORDS.search(PRICE.sub("", rest)))
    return len(_WORDS.findall(rest)) <= _VALUE_WORDS and bool(is_price or STOCK.search(rest))


def without_passing(text: str, *, in_table: bool = False) -> str:
    """Without the ages, counters and time stamps that say so themselves. A table's votes and points are results."""
    if len(text) > LONGEST_NOTE:
        return text
    ageless = _TOKEN.sub("  ", _COUNTDOWN.sub("  ", _AGE.sub("  ", text)))
    ageless = _NOTE_PART.sub(lambda part: "  " if _is_tally(part[0]) else part[0], ageless)
    prices = [price.span() for price in PRICE.finditer(ageless)]

    def unless_price(count: re.Match[str]) -> str:
        return count[0] if any(start < count.end() and count.start() < end for start, end in prices) else "\0"

    rest = _COUNTER.sub(unless_price, ageless)
    rest = ageless if _IN_PHRASE.search(rest) else rest.replace("\0", " ")
    rest = rest if in_table else _VOTES.sub(" ", rest)
    if STAMP.search(text) and not (EVENT.search(STAMP.sub("", rest)) or PRICE.search(rest) or is_period(rest)):
        rest = _without_moments(rest)
        most = _NOTE_WORDS if TIME.search(text) or not text.endswith(".") else _SENTENCE_WORDS
    else:
        most = _SENTENCE_WORDS if text.endswith((".", "!")) else _NOTE_WORDS
    return rest if rest != text and len(_WORDS.findall(_FILLER.sub("", rest))) < most else text


def _is_tally(text: str) -> bool:
    # A figure too many is no count, as in "4.5 (120 reviews)".
    if not 0 < len(figures_in(_SINCE.sub("", text))) <= len(_AUDIENCE.findall(text)) or PRICE.search(text):
        return False
    return "%" not in text and not any(map(str.isalpha, _FILLER.sub("", _AUDIENCE.sub("", text))))


def _without_moments(text: str) -> str:
    """Other figures stay, as in "Updated 3 May: 41 cases"."""
    text = _DURATION.sub(" ", TIME.sub(" ", text))
    text = _DATE.sub(" ", text)
    return _CALENDAR.sub(lambda found: found[0] if found[0][0].isdigit() else " ", text)


_DATE = _compiled(
    rf"(?<!\d)\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}"
    rf"|(?:(?<!\d)\d\d?\w{{0,2}}\.? (?:de |of )?{_MONTH}|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?(?!\d)|{_MONTH})\.?"
    r"(?:,? (?:de )?\d{4})?"
)
