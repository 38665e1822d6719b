"""Made-up products, and the matter that shops put around them."""

from dataclasses import dataclass
from datetime import date

NOUNS = ["River", "Lantern", "Orchard", "Winter", "Harbour", "Compass", "Meadow", "Cipher", "Atlas", "Ember", "Tide"]
GIVEN = ["Ada", "Bruno", "Clara", "Dmitri", "Elena", "Farid", "J. R.", "Hanna", "Inés", "Jonas"]
FAMILY = ["Quillon", "Marsh", "O'Dell", "van Dorn", "Okafor", "Lindqvist", "McAvery", "Tanaka", "Reyes-Holt"]
PUBLISHERS = [
    "Larkspur Press",
    "Heron & Finch",
    "Northgate Books",
    "Vellum",
    "University of Arden Press",
    "Tor House, Inc.",
]
MAKERS = ["Canon", "Nikon", "Sony", "Olympus", "Kodak", "Lumora", "Panasonic"]


def person(chance):
    return f"{chance.choice(GIVEN)} {chance.choice(FAMILY)}"


def book_title(chance):
    one, two, three = chance.sample(NOUNS, 3)
    forms = [f"The {one} of {two}", f"{one} {two}", f"{one}: A {two} Story", f"{one} and the {two} {three}", one]
    return chance.choices([*forms, f"{one} by {two}light", str(chance.randint(1700, 1999))], [4, 4, 4, 4, 2, 1, 1])[0]


def isbn(chance):
    digits = f"978{chance.randrange(10**9):09}"
    return digits + str(-sum(map(int, digits + digits[1::2] * 2)) % 10)


def day(chance):
    return date(chance.randint(1995, 2010), chance.randint(1, 12), chance.randint(1, 28))


def money(chance, low=8, high=40):
    return f"${chance.randint(low, high):,}.{chance.choice(['00', '49', '95', '99'])}"


@dataclass
class Book:
    title: str
    authors: list
    isbn: str
    publisher: str | None
    day: date
    binding: str
    date: str | None = None
    """As the style writes it."""

    def dated(self, form):
        self.date = self.day.strftime(form)
        return self.date

    def truth(self):
        return {
            "title": self.title,
            "author": self.authors[0],
            "isbn_13": self.isbn,
            "publisher": self.publisher,
            "publication_date": self.date,
        }


def make_book(chance):
    authors = list(dict.fromkeys(person(chance) for _ in range(chance.choice([1, 1, 1, 2, 3]))))
    binding = chance.choice(["Paperback", "Paperback", "Hardcover", "Audio CD"])
    return Book(book_title(chance), authors, isbn(chance), chance.choice(PUBLISHERS), day(chance), binding)


@dataclass
class Camera:
    manufacturer: str
    code: str
    model: str
    price: str | None
    list_price: str | None

    def truth(self):
        return {"model": self.model, "price": self.price, "manufacturer": self.manufacturer}


def make_camera(chance):
    maker, code = chance.choice(MAKERS), f"{chance.choice(['SX', 'D', 'FE-', 'Z'])}{chance.randint(10, 990)}"
    details = chance.choice(["", " - Black", ", 3x Optical Zoom, 2.7 inch LCD (Silver)", " Kit with 18-55mm Lens"])
    model = f"{maker} {chance.choice(NOUNS)} {code} {chance.randint(8, 16)}MP Digital Camera{details}"
    return Camera(maker, code, model, money(chance, 80, 1400), maybe(chance, money(chance, 1401, 1900), 0.6) or None)


def maybe(chance, html, share=0.5):
    return html if chance.random() < share else ""


def some(chance, make, least=0, most=5):
    return "".join(make() for _ in range(chance.randint(least, most)))


def links(names, joint=", "):
    return joint.join(f'<a href="/s?q={name}">{name}</a>' for name in names)


def prose(chance):
    def paragraph():
        one, two = chance.sample(NOUNS, 2)
        return (
            f"<p>Praised by {person(chance)} in {chance.randint(1990, 2009)}, this account of the {one.lower()} and "
            f"{maybe(chance, f'<i>the {two}</i> ')}its {chance.randint(2, 900)} keepers was ten years in the making, and "
            f"it is worth far more than the {money(chance)} that {chance.choice(MAKERS)} once asked for a copy of it.</p>"
        )

    return some(chance, paragraph, 1, 3)


def menu(*names):
    names = names or ("Home", "New Releases", "Authors", "Publishers", "Gifts Under $25", "Help", "Your Basket")
    return "<ul>" + "".join(f'<li><a href="/{index}">{name}</a></li>' for index, name in enumerate(names)) + "</ul>"


def page(title, body, head=""):
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>"
        f'<div id="top"><a href="/">Example Shop</a> Free delivery on orders over $49.00 {menu()}</div>{body}'
        '<div id="bottom">Copyright 1999-2010 Example Shop. Site by <a href="/x">Pixel Works</a></div></body></html>'
    )
