"""Files of pages in every form that MoB reads."""

import gzip
import hashlib
import io
import json
import zipfile
import zlib
from email.message import EmailMessage

import brotli

from pageseg.files.compression import zstd


def story(number, head="", extra=""):
    text = "".join(f"<p>Paragraph {line} of story {number} tells of a café in Orléans.</p>" for line in range(8))
    return (
        f"<!doctype html><html><head><meta charset=utf-8><title>Story {number}</title>{head}</head>"
        f"<body><h1>Story {number}</h1>{text}{extra}</body></html>"
    ).encode()


def chunked(body, size=100):
    pieces = (body[start : start + size] for start in range(0, len(body), size))
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\n\r\n"


CODINGS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "bare deflate": lambda body: zlib.compress(body, wbits=-15),
    "br": lambda body: brotli.compress(body, quality=4),
    "zstd": zstd.compress,
}


def answer(body, headers="", content_type="text/html", status="200 OK"):
    return f"HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\n{headers}\r\n".encode() + body


def record(block, kind="response", url="http://site.test/", fields=""):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n{fields}"
    head += f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(url, body, content_type="text/html", headers="", status="200 OK", fields=""):
    """`url` may be a path on site.test."""
    return record(answer(body, headers, content_type, status), "response", _whole(url), _digest(body) + fields)


def revisit(url, body, content_type="text/html"):
    """Stands for the response that has this body."""
    return record(answer(b"", content_type=content_type), "revisit", _whole(url), _digest(body))


def warc_gz(records):
    return b"".join(map(gzip.compress, records))


def warc_zst(records, *, packed_dictionary=False):
    """By record, after a frame with their dictionary."""
    dictionary = zstd.train_dict([story(number) for number in range(200)], 2048)
    content = zstd.compress(dictionary.dict_content) if packed_dictionary else dictionary.dict_content
    frames = b"".join(zstd.compress(one, zstd_dict=dictionary) for one in records)
    return b"\x5d\x2a\x4d\x18" + len(content).to_bytes(4, "little") + content + frames


def arc_records(pages):
    """`pages` has each body by its address."""
    about = b"1 0 Test\nURL IP-address Archive-date Content-type Archive-length\n"
    blocks = [("filedesc://a.arc", "text/plain", about), *((url, "text/html", answer(pages[url])) for url in pages)]
    return [
        f"{url} 192.0.2.1 20140216050221 {kind} {len(data)}\n".encode() + data + b"\n" for url, kind, data in blocks
    ]


def wacz(*warcs, listed=()):
    """Each of `warcs` is a list of records."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as file:
        file.writestr("datapackage.json", '{"profile": "data-package", "wacz_version": "1.1.1"}')
        lines = [{"format": "json-pages-1.0"}, *({"url": _whole(url)} for url in listed)]
        file.writestr("pages/pages.jsonl", "\n".join(map(json.dumps, lines)), zipfile.ZIP_DEFLATED)
        for number, records in enumerate(warcs):
            file.writestr(f"archive/data-{number}.warc.gz", warc_gz(records))
    return output.getvalue()


def mhtml(body, url="http://site.test/"):
    message = EmailMessage()
    message.add_related(body.decode(), subtype="html", cte="quoted-printable", headers=[f"Content-Location: {url}"])
    return message.as_bytes()


def every_form(body, url="http://site.test/"):
    """Files that each hold this one page, by name."""
    plain = response(url, body)
    forms = {
        "page.html": body,
        "page.html.gz": gzip.compress(body),
        "page.html.zst": zstd.compress(body),
        "no-suffix": body,
        "page.xhtml": b'<?xml version="1.0"?>' + body.replace(b"</head>", b"<script/></head>"),
        "page.mhtml": mhtml(body, url),
        "page.mhtml.gz": gzip.compress(mhtml(body, url)),
        "lone-cr.mhtml": mhtml(body, url).replace(b"\n", b"\r"),
        "mhtml-named.html": mhtml(body, url),
        "crawl.warc": plain,
        "crawl.warc.gz": warc_gz([response("/robots.txt", b"<p>None"), plain]),
        "crawl.warc.zst": zstd.compress(plain),
        "dictionary.warc.zst": warc_zst([plain]),
        "packed-dictionary.warc.zst": warc_zst([plain], packed_dictionary=True),
        "crawl.arc": b"".join(arc_records({url: body})),
        "crawl.arc.gz": warc_gz(arc_records({url: body})),
        "crawl.wacz": wacz([plain]),
        "crawl.wacz.gz": gzip.compress(wacz([plain])),
        "chunked.warc": response(url, chunked(body), headers="Transfer-Encoding: Chunked\r\n"),
        "decoded.warc": response(url, body, headers="Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"),
    }
    for name, encode in CODINGS.items():
        headers = f"Content-Encoding: {name.split()[-1]}\r\n"
        forms[f"{name.replace(' ', '-')}-body.warc"] = response(url, encode(body), headers=headers)
    return forms


def _whole(url):
    return f"http://site.test{url}" if url.startswith("/") else url


def _digest(body):
    return f"WARC-Payload-Digest: sha256:{hashlib.sha256(body).hexdigest()}\r\n"
