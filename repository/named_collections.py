"""The collection that a command names, which is made if there is none."""

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from repository.collections import save_collection
from repository.models import Collection
from repository.names import is_called


def foreseen_collection(name: str, *, public: bool | None = None, nested: bool = False) -> Collection:
    """The stored collection, or one with no id yet. It is made with its first page, so a bad file leaves none.

    `public` is a wish, and a stored collection that is otherwise is refused. With none, a new one is for members only.
    `nested` is a wish too, for nested blocks.
    """
    if stored := Collection.objects.filter(slug=name).first():
        return _as_wished(stored, public, nested)
    slug = slugify(name)[:50]
    if not slug:
        raise InputError(_("The collection's name needs a Latin letter or a digit. Choose another."))
    stored = Collection.objects.filter(slug=slug).first()
    if stored is None:
        return Collection(slug=slug, name=name[:100], public=bool(public), nested_blocks=nested)
    if not is_called(name[:100], stored.name, slug):
        message = _(
            "“%(name)s” would get the identifier %(slug)s, which the collection “%(other)s” has. "
            "Name %(slug)s to use that one, or choose another name."
        )
        raise InputError(message % {"name": name, "slug": slug, "other": stored})
    return _as_wished(stored, public, nested)


def get_or_add_collection(
    name: str, *, public: bool | None = None, nested: bool = False, actor: User | None = None
) -> tuple[Collection, bool]:
    """As `foreseen_collection`, but stored. It also tells whether the collection is new."""
    collection = foreseen_collection(name, public=public, nested=nested)
    if collection.pk:
        return collection, False
    try:
        with transaction.atomic():
            save_collection(actor, collection)
    except (IntegrityError, InputError):
        # Another command may have made it in the meantime.
        collection = foreseen_collection(name, public=public, nested=nested)
        if collection.pk is None:
            raise
        return collection, False
    return collection, True


def audience_line(collection: Collection) -> str:
    """What a command says of the collection that its pages go to."""
    if collection.public:
        line = _("The collection %(name)s is public: everybody can see its pages, without logging in.")
    else:
        line = _("The collection %(name)s is members-only: only its members and admins see its pages.")
    return line % {"name": collection.slug}


def _as_wished(collection: Collection, public: bool | None, nested: bool) -> Collection:
    if nested and not collection.nested_blocks:
        message = _("The collection %(name)s is flat. Name a new collection, or turn on its “nested blocks” first.")
        raise InputError(message % {"name": collection.slug})
    if public is None or public == collection.public:
        return collection
    if collection.public:
        message = _("The collection %(name)s is public. Name a new collection, or make this one private first.")
    else:
        message = _("The collection %(name)s is members-only. Name a new collection, or make this one public first.")
    raise InputError(message % {"name": collection.slug})
