"""Admins' pages for collections, their categories and their members."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from accounts.users import accounts
from pageseg.errors import InputError
from repository import collections as service
from repository import members
from repository.labels import default_labels
from repository.models import Category, Collection, Label
from repository.views.slug_form import SlugForm
from repository.visibility import listed_collections

_AUDIENCES = ("who_may_add", "who_may_segment")


class LabelChoices(forms.ModelMultipleChoiceField):
    def label_from_instance(self, label: Label) -> str:
        return f"{label} ({_('retired')})" if label.retired else str(label)


class CollectionForm(SlugForm):
    labels = LabelChoices(
        Label.objects.order_by("retired", "pk"),
        to_field_name="slug",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label=capfirst(Collection.labels.field.verbose_name),
    )

    class Meta:
        model = Collection
        fields = [
            *("name", "slug", "description", "public", *_AUDIENCES, "labels"),
            *("capture_width", "tolerance", "strict_granularity", "nested_blocks", "assisting_segmenter"),
            *("ground_truth", "reference_name"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial.update(labels=default_labels(), public=False)
        self.fields["assisting_segmenter"].widget = forms.Select(choices=self._segmenter_choices())
        for name in _AUDIENCES:
            self.fields[name].required = False
        if self.instance.owner_id:
            for name in ("name", "public", *_AUDIENCES):
                del self.fields[name]
        elif self.instance.slug == Collection.DEFAULT_SLUG:
            for name in ("public", *_AUDIENCES):
                self.fields[name].disabled = True
            self.fields["public"].help_text = _(
                "The default collection takes everybody's uploads, so it stays public and open to them."
            )

    def _segmenter_choices(self) -> list[tuple[str, str]]:
        titles = {"": _("None: the editor starts empty"), **service.offered_segmenters(self.instance)}
        chosen = self.instance.assisting_segmenter
        titles.setdefault(chosen, _("%(name)s (no longer there)") % {"name": chosen})
        return list(titles.items())

    def clean_who_may_add(self) -> str:
        return self.cleaned_data["who_may_add"] or self.instance.who_may_add

    def clean_who_may_segment(self) -> str:
        return self.cleaned_data["who_may_segment"] or self.instance.who_may_segment


class NameForm(forms.Form):
    name = forms.CharField(max_length=254)


@requires(Action.MANAGE_REPOSITORY)
def collections(request: HttpRequest) -> HttpResponse:
    return render(request, "repository/manage/collections.html", {"collections": listed_collections(request.user)})


@requires(Action.MANAGE_REPOSITORY)
def edit_collection(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    collection = get_object_or_404(Collection, slug=slug) if slug else None
    # Validation writes to the form's own copy, which the heading must not show.
    form = CollectionForm(request.POST or None, instance=copy(collection))
    if form.is_valid():
        labels, before = form.cleaned_data["labels"], form.ticked_before("labels")
        with errors_shown_on(form):
            is_changed = service.save_collection(user_of(request), form.instance, labels, instead_of=before)
            messages.success(request, _("The collection is saved.") if is_changed else _("Nothing was changed."))
            return redirect("manage-collection", form.instance.slug)
    context = {"form": form, "collection": collection}
    return render(request, "repository/manage/collection.html", context)


def _told_on_settings(change: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Makes a view of a change to a collection. Its settings then show what the change answers, or its refusal."""

    @requires(Action.MANAGE_REPOSITORY)
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, slug: str, **named: str) -> HttpResponse:
        try:
            messages.success(request, change(request, get_object_or_404(Collection, slug=slug), **named))
        except InputError as error:
            messages.error(request, str(error))
        return redirect("manage-collection", slug)

    return view


@_told_on_settings
def add_category(request: HttpRequest, collection: Collection) -> str:
    added = service.add_category(user_of(request), collection, _posted_name(request))
    return _("The category “%(name)s” is added.") % {"name": added}


@_told_on_settings
def rename_category(request: HttpRequest, collection: Collection, category: str) -> str:
    found, name = _category(collection, category), _posted_name(request)
    if name == request.POST.get("shown") or not service.rename_category(user_of(request), found, name):
        return _("Nothing was changed.")
    return _("The category is now called “%(name)s”. Links and uploads that name it still work.") % {"name": found}


@_told_on_settings
def remove_category(request: HttpRequest, collection: Collection, category: str) -> str:
    found = _category(collection, category)
    service.remove_category(user_of(request), found)
    return _("The category “%(name)s” is removed. Its pages stay.") % {"name": found}


@_told_on_settings
def add_member(request: HttpRequest, collection: Collection) -> str:
    person = members.person_named(_posted_name(request))
    is_new = members.add_member(user_of(request), collection, person)
    return (_("%(name)s is now a member.") if is_new else _("%(name)s is a member already.")) % {"name": person}


@_told_on_settings
def remove_member(request: HttpRequest, collection: Collection, username: str) -> str:
    person = get_object_or_404(accounts(), username=username)
    if not members.remove_member(user_of(request), collection, person):
        return _("%(name)s is not a member.") % {"name": person}
    return _("%(name)s is removed from the collection and its campaigns.") % {"name": person}


def _category(collection: Collection, slug: str) -> Category:
    if found := collection.categories.filter(slug=slug).first():
        return found
    raise InputError(_("This category has been removed."))


def _posted_name(request: HttpRequest) -> str:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise InputError(" ".join(map(str, form.errors["name"])))
    return form.cleaned_data["name"]
