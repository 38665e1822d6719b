"""What a page is called in a data set that knows it only by its picture's path or address."""

import re
from urllib.parse import unquote

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
# Label Studio keeps an upload in its project's folder, and serves a file of its own disk by a query.
_UPLOAD = re.compile(
    r"^([^?]*\b(data|media)[/\\]|[/\\])?upload[/\\]\d+[/\\]|^[^?]*\bupload[/\\]\d+[/\\](?=[0-9a-f]{8}-)"
)
_EXPORTED_UPLOAD = re.compile(r"^images[/\\](\d+[/\\])?(?=[0-9a-f]{8}-(?![0-9a-f]{4}-[0-9a-f]{4}-))")
_LOCAL_FILE = re.compile(r"^[^?]*/data/local-files/?\?d=")
# Its COCO export puts a downloaded picture in `images/`, under a hash of the address.
_DOWNLOAD = re.compile(r"^images/([0-9a-f]{8}__)?")
_FIRST_RULE = re.compile(r"^.*\bupload/\d+/|^/data/local-files/\?d=")
# Each signing scheme, by the parameter that gives it away: S3, Google Cloud, their older forms and CloudFront, Azure.
_SIGNATURES = {
    marker: re.compile(parameters)
    for marker, parameters in {
        "x-amz-signature": "x-amz-.*|x-id|response-.*",
        "x-goog-signature": "x-goog-.*|response-.*",
        "signature": "signature|expires|awsaccesskeyid|googleaccessid|key-pair-id|policy|x-amz-.*|response-.*",
        "sig": "sig|s[eiprstv]|sip|spr|srt|ss|sdd|sk(oid|tid|[estv])|rsc[cdelt]|exp|expires",
    }.items()
}
_TOKEN = re.compile("(access_)?token|expires")


def page_name(reference: str) -> str:
    """The same in every export of one project. A query is part of it, but for a signature, which each export renews."""
    for place in (_LOCAL_FILE, _UPLOAD, _EXPORTED_UPLOAD):
        reference = place.sub("", reference)
    path, _mark, query = reference.partition("?")
    parameters = [(part.partition("=")[0].lower(), part) for part in query.split("&") if part]
    passing = [_SIGNATURES[key] for key, _part in parameters if key in _SIGNATURES]
    # Elsewhere a token may be all that names the picture.
    if path.lower().endswith(PICTURE_ENDINGS):
        passing.append(_TOKEN)
    kept = "&".join(part for key, part in parameters if not any(pattern.fullmatch(key) for pattern in passing))
    return f"{path}?{kept}" if kept else path


def first_names(reference: str) -> tuple[str, ...]:
    """What MoB 0.1.0 called the page: in COCO, and in Label Studio, where it dropped an address's query."""
    short = reference.partition("?")[0] if "://" in reference else reference
    return tuple(dict.fromkeys(_FIRST_RULE.sub("", each) for each in (reference, short)))


def path_parts(name: str) -> tuple[str, ...]:
    """Of a page's name. Where two exports put one picture in different folders, one path ends with the other."""
    path = _DOWNLOAD.sub("", unquote(name.partition("?")[0]).replace("\\", "/"))
    return tuple(part for part in path.split("/") if part not in ("", ".", ".."))
