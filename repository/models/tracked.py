from collections.abc import Collection, Iterable
from typing import Any, Self

from django.db import models


class Tracked(models.Model):
    """Knows what it held when it was read, so that saving a change leaves what others changed meanwhile."""

    _as_read: dict[str, Any]

    class Meta:
        abstract = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._as_read = {}

    def save(self, **options: Any) -> None:
        super().save(**options)
        self._note(options.get("update_fields"))

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any) -> Self:
        row = super().from_db(db, field_names, values, **options)
        row._as_read = dict(zip(field_names, values, strict=True))
        return row

    def refresh_from_db(self, using: str | None = None, fields: Any = None, from_queryset: Any = None) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._note(fields)

    def rebase(self, current: Self, names: Collection[str]) -> dict[str, Any]:
        """Takes from the locked `current` row each field that was not set here, and gives those that then differ."""
        for name in names:
            if name in self._as_read and getattr(self, name) == self._as_read[name]:
                setattr(self, name, getattr(current, name))
            self._as_read[name] = getattr(current, name)
        return {name: getattr(self, name) for name in names if getattr(self, name) != getattr(current, name)}

    def _note(self, names: Iterable[str] | None) -> None:
        names = [field.attname for field in self._meta.concrete_fields] if names is None else names
        self._as_read = self._as_read | {name: vars(self)[name] for name in names if name in vars(self)}
