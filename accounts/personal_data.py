"""Everything that the site holds of a person, as a zip. Upper apps add their files to PERSONAL_FILES."""

import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import ForeignObjectRel, Model
from django.http import FileResponse

from accounts.models import Token, User

PersonalFile = tuple[str, Iterable[bytes]]
"""A path in the zip, and its content in pieces."""

PERSONAL_FILES: list[Callable[[User], Iterable[PersonalFile]]] = []

COVERED_MODELS: list[type[Model]] = [Token]
"""Their rows are for one of PERSONAL_FILES to give, or to keep back."""


def json_lines(rows: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    for row in rows:
        yield json.dumps(row, cls=DjangoJSONEncoder).encode() + b"\n"


def download(user: User) -> FileResponse:
    response = FileResponse(_archive(user), as_attachment=True, filename=f"mob-{user.username}.zip")
    response["Cache-Control"] = "private, no-store"
    return response


def _archive(user: User) -> IO[bytes]:
    output = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for source in (_account, *PERSONAL_FILES, _other_records):
            for path, pieces in source(user):
                with archive.open(path, "w", force_zip64=True) as member:
                    member.writelines(pieces)
    output.seek(0)
    return output


def _account(user: User) -> Iterator[PersonalFile]:
    account = {
        **{field: getattr(user, field) for field in ("username", "email", "role", "date_joined", "last_login")},
        "member_of": list(user.collections.values_list("slug", flat=True)),
        "tokens": list(user.tokens.values("name", "ending", "created_at", "last_used_on")),
    }
    yield "account.json", json_lines([account])


def _other_records(user: User) -> Iterator[PersonalFile]:
    """Found from the models, so that what a new app stores of a person is in the download by itself."""
    for relation in User._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ForeignObjectRel) or relation.many_to_many:
            continue
        model = relation.field.model
        rows = model._base_manager.filter(**{relation.field.name: user}).order_by("pk")
        if model not in COVERED_MODELS and not model._meta.auto_created and rows.exists():
            yield f"records/{model._meta.label_lower}.{relation.field.name}.jsonl", json_lines(rows.values().iterator())
