"""Whether every card of a plain grid is an `item` at granularity 2. The grids are generated, in many styles."""

import random
import tempfile
from pathlib import Path

from benchmarks.reporting import report
from pageseg.content import block_content
from pageseg.segmenters import segment
from pageseg.sources import Browser, load_source
from pageseg.view import Device
from tests.support.generated_sites import prose

PAGES = 60
_PICTURES = (
    "",
    "<div style='height: 140px; background: #ccc'></div>",
    "<svg width='100%' height='140'><rect width='100%' height='140' fill='#99c'/></svg>",
)
_FRAMES = ("", "border: 1px solid #ccc; padding: 12px", "background: #eee; padding: 12px")


def grid_page(chance: random.Random, count: int, columns: int) -> str:
    tag, title = chance.choice(["div", "li", "article", "a"]), chance.choice(["h2", "h3", "div"])
    picture, frame, has_price = chance.choice(_PICTURES), chance.choice(_FRAMES), chance.random() < 0.5
    button = chance.choice(["", "<button>Add to cart</button>"])
    is_semantic, has_names = chance.random() < 0.5, chance.random() < 0.6

    def landmark(element: str, name: str, inside: str) -> str:
        element = element if is_semantic else "div"
        return f"<{element} class='{name if has_names else 'x'}' style='padding: 20px'>{inside}</{element}>"

    def card(number: int) -> str:
        detail = f"<span>${number}.99</span>" if has_price else f"<p>{prose(number, chance.randint(6, 16))}</p>"
        link = f"href='/{number}'" if tag == "a" else ""
        inside = f"{picture}<{title}>Card {number}.</{title}>{detail}{button}"
        return f"<{tag} {link} style='display: block; {frame}'>{inside}</{tag}>"

    links = " ".join(f"<a href='/{name}'>{name}</a>" for name in ("Home", "Shop", "About", "Contact"))
    holder, style = "ul" if tag == "li" else "div", f"display: grid; gap: 16px; grid: auto / repeat({columns}, 1fr)"
    grid = f"<h1>All things</h1><{holder} style='{style}'>{''.join(map(card, range(count)))}</{holder}>"
    return (
        f"<!doctype html><meta charset='utf-8'>{landmark('header', 'site-header', landmark('nav', 'menu', links))}"
        f"{landmark('main', 'content', grid)}{landmark('footer', 'site-footer', f'<p>© 2026</p>{links}')}"
    )


def main() -> None:
    cards = found = 0
    with Browser() as browser, tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "page.html"
        for chance in map(random.Random, range(PAGES)):
            count, is_phone = chance.choice([3, 4, 6, 8, 12, 16, 24, 30]), chance.random() < 0.25
            file.write_text(grid_page(chance, count, chance.choice([1, 2] if is_phone else [2, 3, 4, 6])))
            device: Device = "phone" if is_phone else "desktop"
            layout = load_source(file, offline=True, layout_only=True, browser=browser, device=device).layout
            assert layout is not None
            items = [block_content(layout, block).text for block in segment(layout, "mob", 2) if block.label == "item"]
            cards, found = cards + count, found + sum(text.count("Card ") == 1 for text in items)
    report(f"Of {cards:,} cards on {PAGES} pages, those that are an item each", 100 * found / cards, "%", at_least=100)


if __name__ == "__main__":
    main()
