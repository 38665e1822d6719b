"""Small files that expand enormously are refused by a process that may use little memory and time."""

import json
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.support.command import mob_environment
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.services

MEBIBYTE = 2**20
CAPPED = ("prlimit", f"--data={900 * MEBIBYTE}", "--cpu=60", sys.executable, "-m", "mob")
EXPANDED_MEBIBYTES = 2048
DEEP_JSON = b"[" * 1_000_000 + b"]" * 1_000_000
PAGE = {"id": "page", "width": 100, "height": 100, "segmentations": {"one": [[[[[0, 0], [9, 0], [9, 9], [0, 0]]]]]}}


def deflated(start, byte, window):
    """`start` and then two gibibytes of one byte. Each part is flushed, so that the next can repeat it."""
    packer = zlib.compressobj(wbits=window)
    head = packer.compress(start) + packer.flush(zlib.Z_FULL_FLUSH)
    return head + (packer.compress(byte * MEBIBYTE) + packer.flush(zlib.Z_FULL_FLUSH)) * EXPANDED_MEBIBYTES


def png_of_size(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", deflated(b"", b"\0", 15)) + chunk(b"IEND", b"")
    )


@pytest.fixture(scope="module")
def bombs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bombs")
    http = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
    record = (
        b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://site.test/\r\n"
        b"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n"
    ) % (len(http) + EXPANDED_MEBIBYTES * MEBIBYTE)
    (folder / "bomb.warc.gz").write_bytes(deflated(record + http, b"a", 31))

    with (
        zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("page/annotations.json", "w", force_zip64=True) as member,
    ):
        member.writelines(b" " * MEBIBYTE for _ in range(EXPANDED_MEBIBYTES))

    (folder / "picture").mkdir()
    (folder / "picture/annotations.json").write_text(json.dumps(PAGE))
    (folder / "picture/screenshot.png").write_bytes(png_of_size(60_000, 200_000))

    (folder / "deep.json").write_bytes(DEEP_JSON)
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    (folder / "entities.xml").write_text(f'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e0 "ha">{entities}]><d>&e11;</d>')
    aliases = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12))
    (folder / "aliases.yaml").write_text(f"a0: &a0 ha\n{aliases}pieces: *a11\n")
    (folder / "page.html").write_text("<p>Text</p>")
    return folder


@pytest.mark.parametrize(
    "arguments",
    [
        "import bomb.zip",
        "import picture",
        "import deep.json",
        "import entities.xml",
        "consensus deep.json",
        "capture bomb.warc.gz --out captured",
        "segment bomb.warc.gz --algorithm vips",
        "template strip bomb.warc.gz",
        "wrapper apply deep.json page.html",
        "acquire aliases.yaml page.html",
        "restore bomb.zip",
    ],
)
def test_a_command_refuses_it(bombs, arguments):
    environment = mob_environment(bombs / "data", OPENBLAS_NUM_THREADS="1")
    done = subprocess.run([*CAPPED, *arguments.split()], cwd=bombs, env=environment, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert "Traceback" not in done.stderr
    assert "Usage:" not in done.stderr


def test_the_server_refuses_it_and_goes_on(bombs, tmp_path):
    with Server(tmp_path, command=CAPPED, OPENBLAS_NUM_THREADS="1") as server:
        (admin,) = server.add_users("importer", role="admin")

        def is_refused(answer, address, key):
            if answer.status_code != 202:
                return 400 <= answer.status_code < 500

            def outcome():
                found = admin.get(f"{address}/{answer.json()['id']}").json()
                return found[key] in ("failed", "ready", "done") and found

            ended = wait_until(outcome)
            return ended[key] == "failed" or ended["result"]["errors"]

        deep = admin.post("segmentations", data=DEEP_JSON, headers={"Content-Type": "application/json"})
        assert deep.status_code == 400
        sent = admin.post("captures", files={"file": ("bomb.warc.gz", (bombs / "bomb.warc.gz").read_bytes())})
        assert is_refused(sent, "captures", "status")
        for name in ("bomb.zip", "deep.json", "entities.xml"):
            sent = admin.post("collections/default/imports", files={"file": (name, (bombs / name).read_bytes())})
            assert is_refused(sent, "jobs", "state"), name
        assert admin.get(f"{server.url}/healthz").status_code == 200
    assert "Traceback" not in server.output()
