import pytest

from pageseg.default_labels import DEFAULT_LABELS, counterpart, default_label


@pytest.mark.parametrize(
    ("name", "label"), [("LinkList", "nav"), ("Side-bar", "aside"), ("AD", "ad"), ("Recipe", "Recipe"), (None, None)]
)
def test_other_vocabularies_map_to_the_default_labels(name, label):
    assert default_label(name) == label


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("nav", ["Navigation bar", "Main menu", "Barra de navegación", "Menu principal", "NavBar", "Liste de liens"]),
        ("footer", ["Pie de página", "pie-de-pagina", "Pied de page", "Site footer", "Bas de page"]),
        ("header", ["En-tête", "Cabecera", "page_header"]),
        ("article", ["Main content", "Main", "Contenido principal", "Contenu"]),
        ("aside", ["Barre latérale", "Left sidebar", "Side column"]),
        ("item", ["Product card", "Cards", "Tarjeta de producto", "Fiche produit", "Search results"]),
        ("ad", ["Ad banner", "Publicité", "Anuncios"]),
    ],
)
def test_names_are_read_in_three_languages(label, names):
    assert {name: default_label(name) for name in names} == dict.fromkeys(names, label)


@pytest.mark.parametrize(
    "name", ["Product title", "Product list", "Cookie banner", "Page", "Pie chart", "", "--", "見出し"]
)
def test_a_name_that_only_holds_a_known_word_stays(name):
    assert default_label(name) == name


def test_each_default_label_finds_the_best_of_the_corpus_types():
    types = "linklist logo title table video image content article menu header footer sidebar ad searchbar comments"
    assert {label: counterpart(label, dict.fromkeys(types.split(), ())) for label in DEFAULT_LABELS} == {
        **{label: label for label in ("header", "article", "footer", "ad", "comments")},
        **{"nav": "menu", "section": "content", "aside": "sidebar", "form": "searchbar", "media": "image"},
        **{"item": "article", "other": None},
    }


@pytest.mark.parametrize(
    ("label", "offered", "found"),
    [
        ("footer", {"z9": ["Small print", "", "Pied de page"]}, "z9"),
        ("header", {"logo": [], "site-logo": []}, None),
        ("logo", {"header": [], "site-logo": []}, "site-logo"),
        ("logo", {"header": []}, "header"),
        ("item", {"main-content": [], "product-card": []}, "product-card"),
        ("nav", {"left-menu": [], "menu": []}, "menu"),
        ("ad", {"autre": [], "menu": []}, "autre"),
        ("Recipe", {"recipe": []}, "recipe"),
        ("見出し", {"本文": []}, None),
    ],
)
def test_a_counterpart_goes_by_meaning(label, offered, found):
    assert counterpart(label, offered) == found
