"""The extension's zip for one browser: its own source, the shared editor and layout reader, and a server's address."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

BROWSERS = ("chromium", "firefox")
# Of the editor, all but its messages, which are merged into _locales/, and what only the site uses.
_SHARED = (
    *(f"editor/{pattern}" for pattern in ("*.js", "input/*.js", "model/*.js", "ui/*.js", "styles/*.css")),
    "editor/screenshot/stored-layout.js",
    "capture/*.js",
    *(f"site/css/{name}.css" for name in ("tokens", "elements", "components")),
)
_FIXED_DATE = (2020, 1, 1, 0, 0, 0)


def build_zip(assets: Path, browser: str, server: str) -> bytes:
    """The same bytes for the same arguments."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in sorted(_files(assets, browser, server).items()):
            entry = zipfile.ZipInfo(name, _FIXED_DATE)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _files(assets: Path, browser: str, server: str) -> dict[str, bytes]:
    source = assets / "extension"
    own = (path for path in source.rglob("*.*") if not path.name.startswith("."))
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in own}
    # An import of ../../static/ cannot climb above the package's root, so it finds these.
    for pattern in _SHARED:
        files |= {path.relative_to(assets).as_posix(): path.read_bytes() for path in assets.glob(f"static/{pattern}")}
    for path in assets.glob("static/editor/messages/*.json"):
        name = f"_locales/{path.stem}/messages.json"
        files[name] = _json(json.loads(files[name]) | json.loads(path.read_bytes()))
    files["manifest.json"] = _json(_manifest(json.loads(files["manifest.json"]), browser, server))
    files["preset.json"] = _json({"server": server})
    return files


def _manifest(manifest: dict[str, Any], browser: str, server: str) -> dict[str, Any]:
    """Without the other browser's keys, which each would warn about."""
    address = urlsplit(server)
    host = address.netloc
    if browser == "firefox":
        del manifest["background"]["service_worker"], manifest["minimum_chrome_version"]
        # Firefox's match patterns have no port.
        host = host.removesuffix(f":{address.port}")
    else:
        del manifest["background"]["scripts"], manifest["browser_specific_settings"]
    return {**manifest, "host_permissions": [f"{address.scheme}://{host}/*"]}


def _json(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=1).encode()
