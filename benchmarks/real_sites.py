"""Real sites for the template benchmarks: the news pages, the shops, and any installed documentation."""

import html
import os
import random
import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.reporting import data_folder
from pageseg.dom.parser import parse_html
from pageseg.files.html_text import decode_html

SHARE = Path(os.environ.get("MOB_DOCUMENTATION", "/usr/share"))
# Debian's package, where it puts its pages, and the element that holds each page's content.
DOCUMENTATION = {
    "python-django-doc": ("doc/python-django-doc/html", "#yui-main"),
    "apache2-doc": ("doc/apache2-doc/manual/en", "#page-content"),
    "python3.11-doc": ("doc/python3.11/html", "div.body"),
    "postgresql-doc-15": ("doc/postgresql-doc-15/html", "body > div:not(.navheader):not(.navfooter)"),
    "git-doc": ("doc/git-doc", "#content"),
    "nodejs-doc": ("doc/nodejs/api", "#apicontent"),
    "debian-handbook": ("doc/debian-handbook/html/en-US", "body > div:not(#banner)"),
}


@dataclass(frozen=True)
class Article:
    html: str
    text: str


def news_sites() -> dict[str, list[Article]]:
    return {
        site.name: [Article(decode_html(page.read_bytes()), _gold_text(page)) for page in sorted(site.glob("*.html"))]
        for site in sorted(data_folder("articles").iterdir())
    }


def _gold_text(page: Path) -> str:
    marked = page.with_suffix(".txt").read_text(encoding="utf-8")
    return html.unescape(re.sub(r"^\s*URL:.*|<[hpl]>|<!--.*?-->", " ", marked))


def documentation_files() -> dict[str, list[Path]]:
    """The pages of each installed package, shuffled."""
    sites = {}
    for package, (folder, _) in DOCUMENTATION.items():
        if files := sorted(file for file in (SHARE / folder).rglob("*.html") if not file.is_symlink()):
            sites[package] = random.Random(0).sample(files, len(files))
        else:
            print(f"{package} is left out. Install it with apt-get, or unpack it and set MOB_DOCUMENTATION.")
    return sites


def documentation_sites(pages: int) -> dict[str, list[Article]]:
    sites: dict[str, list[Article]] = {}
    for package, files in documentation_files().items():
        articles = sites[package] = []
        for file in files:
            markup = decode_html(file.read_bytes())
            tree = parse_html(markup)
            tree.strip_tags(["script", "style"])
            if content := tree.css_first(DOCUMENTATION[package][1]):
                for block in content.css("p, div, li, td, th, dt, dd, br, pre, h1, h2, h3, h4"):
                    block.insert_before(" ")
                    block.insert_after(" ")
                articles.append(Article(markup, content.text()))
            if len(articles) == pages:
                break
    return sites
