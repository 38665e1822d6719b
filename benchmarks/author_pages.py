"""Lays out the pages whose authors' landmarks the shipped segmenter learns from, as folders for `mob train`.

python -m benchmarks.author_pages DIR. It fetches the themes with npm and the manuals with apt-get.
"""

import gzip
import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, Page, sync_playwright

from benchmarks.reporting import data_folder
from pageseg.capture.in_page import script
from pageseg.chromium import launch_options
from pageseg.formats import layout_json
from pageseg.view import WINDOWS, Device, View

PACKAGES = Path(__file__).with_name("author_pages.json")
_PAGES_OF_A_PACKAGE = 4
# Pages that were saved without their style sheets show what those would hide or shrink.
_USUAL_STYLES = """
[aria-hidden=true], [role=dialog], .sr-only, .screen-reader-text, .visually-hidden, .skip-link, .hidden, .d-none,
.modal, .dropdown-menu, .sub-menu, :is(nav, header) li :is(ul, div:has(a + a, ul)) { display: none }
svg { max-width: 24px; max-height: 24px } img { max-width: 300px; max-height: 200px }
"""


def lay_out(window: Page, file: Path, url: str, device: Device, folder: Path) -> None:
    """With scripts off and nothing to wait for, this takes a tenth of the time of a capture."""
    if (folder / "layout.json").exists():
        return
    window.set_viewport_size({"width": WINDOWS[device][0], "height": WINDOWS[device][1]})
    try:
        window.goto(file.as_uri(), timeout=20_000)
        read = window.evaluate(f"() => {{ {script('layout-reader')}; return JSON.stringify(readLayout().layout) }}")
    except Error as error:
        print(f"{folder.name} is left out: {error.message.splitlines()[0]}")
        return
    layout = replace(layout_json.from_json(json.loads(read)), url=url, view=View(device))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "layout.json").write_bytes(layout_json.write(layout))
    (folder / "page.json").write_text(json.dumps({"url": url}))


def unpacked(registry: str, name: str, store: Path) -> Path:
    folder = store / name
    if not folder.exists():
        folder.mkdir(parents=True)
        fetch = ["npm", "pack", "--silent", name] if registry == "npm" else ["apt-get", "download", name]
        subprocess.run(fetch, cwd=folder, check=True)
        (package,) = folder.iterdir()
        unpack = ["tar", "xzf", package.name] if registry == "npm" else ["dpkg", "-x", package.name, "."]
        subprocess.run(unpack, cwd=folder, check=True)
    return folder


def sample(folder: Path, pattern: str) -> list[Path]:
    files = sorted(file for file in folder.glob(pattern) if file.is_file() and file.stat().st_size < 300_000)
    return files[:: max(len(files) // _PAGES_OF_A_PACKAGE, 1)][:_PAGES_OF_A_PACKAGE]


def saved_pages(store: Path) -> Iterator[tuple[Path, str, str]]:
    """A file, its address and its name, for each page of `main-content`."""
    store.mkdir(parents=True, exist_ok=True)
    for facts in sorted(data_folder("main-content").glob("[0-9]*.json")):
        html = gzip.decompress(facts.with_suffix(".html.gz").read_bytes())
        file = store / "page.html"
        file.write_bytes(b"\xef\xbb\xbf" + html + f"<style>{_USUAL_STYLES}</style>".encode())
        yield file, json.loads(facts.read_text())["url"], facts.stem


def main(out: Path) -> None:
    store = out.with_name(f"{out.name}-packages")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        window = browser.new_context(java_script_enabled=False, offline=True).new_page()
        for file, url, name in saved_pages(store):
            lay_out(window, file, url, "desktop", out / f"{urlsplit(url).hostname}-{name}")
        for registry, packages in json.loads(PACKAGES.read_text()).items():
            for name, pattern in packages.items():
                folder = unpacked(registry, name, store)
                for number, file in enumerate(sample(folder, pattern)):
                    for device in ("desktop", "phone"):
                        url = f"https://{name.partition('@')[0]}.example/{number}"
                        lay_out(window, file, url, device, out / f"{folder.name}-{number}-{device}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
