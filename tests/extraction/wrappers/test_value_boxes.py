from extraction.wrappers.value_boxes import value_boxes
from pageseg.layout import TEXT, Layout, Node
from pageseg.mining.wrappers import Extractor, learn_wrapper

BODY = "/HTML/BODY[1]"


def page(maker, whole, cents):
    price = f"<span><span>$</span><span>{whole}</span><sup>{cents}</sup></span>"
    return f'<nav>Acme</nav><h1 class="maker">{maker}</h1><div class="price">{price}</div><p>Free returns</p>'


def node(y, path, text=""):
    return Node(0, y, 50, 10, tag=TEXT if text else "SPAN", xpath=BODY + path, parent=-1, text=text)


def boxes_by_text(maker, *nodes):
    extraction = Extractor(learn_wrapper([page("Brio", 12, 50), page("Corvo", 7, 25)])).extract(page(maker, 31, 99))
    boxes = value_boxes(extraction, Layout(100, 100, nodes))
    return {text: boxes[name] for name, text in extraction.data.items()}


def test_a_value_that_is_not_drawn_is_not_outlined_on_its_twin():
    assert boxes_by_text("Acme", node(1, "/NAV[1]/text()[1]", "Acme"))["Acme"] == ""


def test_a_value_that_a_script_moved_is_found_by_its_text():
    assert boxes_by_text("Dario", node(2, "/DIV[4]/text()[1]", "Dario"))["Dario"] == "0 2 50 10"


def test_a_price_in_pieces_is_outlined_whole():
    pieces = node(3, "/DIV[1]/SPAN[1]"), node(4, "/DIV[1]/SPAN[1]/SPAN[2]/text()[1]", "31")
    assert boxes_by_text("Dario", *pieces)["$31.99"] == "0 3 50 10"
