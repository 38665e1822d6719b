"""MoB's default labels, and what other vocabularies call them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

# In English, Spanish and French, without spaces, accents and _FILLERS. Of two names that a collection has, the earlier
# one stands for the label. The types of the corpus of Kreuzer, Hage and Feelders (2015) are among them.
_SYNONYMS = {
    "header": "cabecera encabezado entete masthead head banner bandeau logo logotipo title titulo titre",
    "nav": "navigation navegacion navbar menu menubar linklist listlinks listaenlaces listeliens links enlaces"
    " liens breadcrumb pagination paginacion",
    "article": "articulo content contenido contenu main maincontent body cuerpo corps story noticia post entrada billet"
    " text texto texte",
    "section": "seccion rubrique table tabla tableau",
    "aside": "sidebar side lateral laterale encadre",
    "footer": "pie pied foot bas",
    "ad": "ads advert advertisement advertising anuncio publicidad publicite pub adbanner bannerad sponsored",
    "form": "formulario formulaire searchbar searchbox search buscador busqueda recherche login",
    "media": "multimedia image imagen picture photo foto figure video gallery galeria galerie",
    "comments": "comment comentario commentaire commentsection commentssection",
    "item": "elemento element card tarjeta carteproduit ficheproduit tile teaser result resultado resultat searchresult"
    " product producto produit",
    "other": "otro autre misc miscellaneous",
}
DEFAULT_LABELS = tuple(_SYNONYMS)
_RANKS = {
    name: (label, rank) for label, names in _SYNONYMS.items() for rank, name in enumerate([label, *names.split()])
}
# A logo lies in a header, but a header is no logo.
_PARTS = re.compile(r"logo|logotipo|title|titulo|titre|breadcrumb|pagination|paginacion|table|tabla|tableau|login")
_FILLERS = re.compile(
    r"bar|barra|barre|block|bloque|bloc|box|area|zona|zone|region|column|columna|colonne|page|pagina"
    r"|site|sitio|main|primary|principale?|top|left|right|the|of|del?|du|des|d|la|le|el"
)
_FALLBACKS = {"section": ("content",), "article": ("section",), "item": ("article", "section")}


def default_label(name: str | None) -> str | None:
    """The default label that a name means, such as "nav" for "LinkList" or "Barre de navigation".

    Any other name stays as it is.
    """
    return _RANKS[term][0] if name and (term := _term(name)) in _RANKS else name


def counterpart(label: str, offered: Mapping[str, Iterable[str]]) -> str | None:
    """The label of another vocabulary that best stands for this one. `offered` gives the names of each."""
    if label in offered:
        return label
    terms = [(_term(name), key) for key, names in offered.items() for name in (key, *names) if name]
    meaning = default_label(label) or ""
    for wanted in (label, *_FALLBACKS.get(meaning, ()), "other"):
        if same := [key for term, key in terms if term == _term(wanted)]:
            return same[0]
        akin = [
            (_RANKS[term][1], len(key), key)
            for term, key in terms
            if term in _RANKS and not _PARTS.fullmatch(term) and _RANKS[term][0] == default_label(wanted)
        ]
        if akin:
            return min(akin)[-1]
    return None


@lru_cache(maxsize=4096)
def _term(name: str) -> str:
    """The name as the table has it, or else its letters and digits."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = [word.casefold() for word in re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain))]
    telling = [word for word in words if not _FILLERS.fullmatch(word)]
    if whole := _listed("".join(words)) or _listed("".join(telling)):
        return whole
    # A product card is an item by either word. A product title is neither an item nor a header.
    known = [term for term in map(_listed, telling) if term]
    if len(known) == len(telling) and len({_RANKS[term][0] for term in known}) == 1:
        return max(known, key=lambda term: (bool(_PARTS.fullmatch(term)), -_RANKS[term][1]))
    return "".join(words) or name


def _listed(word: str) -> str | None:
    return next((form for form in (word, word.removesuffix("s"), word.removesuffix("es")) if form in _RANKS), None)


def labels_named(name: str, labels: Collection[str]) -> set[str]:
    """Those of the labels that somebody means by a name: the one that has it, or else all that mean the same."""
    meaning = (default_label(name) or "").casefold()
    return (
        {label for label in labels if label == name}
        or {label for label in labels if label.casefold() == name.casefold()}
        or {label for label in labels if (default_label(label) or "").casefold() == meaning}
    )
