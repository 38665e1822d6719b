"""Choosing pages of a collection, and moving or deleting them. The choice is kept in the address."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository import collection_deletion, page_deletion, page_moves
from repository.destinations import destination_choices, find_destination
from repository.ids import parse_id
from repository.list_pages import slice_of
from repository.models import Collection, Page
from repository.models.collections import OWN_PLACE
from repository.page_batches import removable_ids
from repository.pages import matching
from repository.rights import known_pages, removable_pages
from repository.visibility import capture_or_404, collection_or_404

_ROWS = 50
_NAMED = 10


class ConfirmationForm(forms.Form):
    """The pages must be as many as the person was shown."""

    count = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, collection: Collection, count: int) -> None:
        data = request.POST.copy() if request.method == "POST" else None
        self._has_changed = data is not None and data.get("count") != str(count)
        if data is not None:
            data["count"] = str(count)
        super().__init__(data, initial={"count": count})

    def clean(self) -> None:
        if self._has_changed:
            raise forms.ValidationError(
                _("The pages have changed since you chose them. Check them, and confirm again.")
            )


class MoveForm(ConfirmationForm):
    target = forms.ChoiceField(label=gettext_lazy("Move to"), widget=forms.RadioSelect)

    def __init__(self, request: HttpRequest, collection: Collection, count: int) -> None:
        super().__init__(request, collection, count)
        here = OWN_PLACE if collection.owner_id == request.user.pk else collection.slug
        target: Any = self.fields["target"]
        target.choices = [choice for choice in destination_choices(user_of(request)) if choice[0] != here]


@requires(Action.CAPTURE)
def choose_pages(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    found = _matching(request, collection)
    shown = slice_of(request, found.select_related("category"), _ROWS)
    context = {"collection": collection, "categories": collection.categories.all(), "slice": shown}
    return render(request, "repository/removal/choose.html", {**context, "count": found.count()})


@requires(Action.CAPTURE)
def move_pages(request: HttpRequest, slug: str) -> HttpResponse:
    user, collection = user_of(request), collection_or_404(request.user, slug)
    pages = _chosen(request, collection)
    if not (count := len(removable_ids(user, pages))):
        return _nothing_chosen(request, collection)
    form = MoveForm(request, collection, count)
    if form.is_valid() and (target := find_destination(user, form.cleaned_data["target"])):
        with errors_shown_on(form):
            job = page_moves.move_pages(user, pages, target)
            if job is None:
                told = ngettext("%(count)s page is moved here.", "%(count)s pages are moved here.", count)
                messages.success(request, told % {"count": count})
            return redirect(job or target)
    return _ask(request, "move", collection, pages, count, form)


@requires(Action.CAPTURE)
def delete_pages(request: HttpRequest, slug: str) -> HttpResponse:
    user, collection = user_of(request), collection_or_404(request.user, slug)
    pages = _chosen(request, collection)
    if not (count := len(removable_ids(user, pages))):
        return _nothing_chosen(request, collection)
    form = ConfirmationForm(request, collection, count)
    if not form.is_valid():
        return _ask(request, "delete", collection, pages, count, form)
    job = page_deletion.delete_pages(user, pages)
    if job is None:
        told = ngettext("%(count)s page is deleted.", "%(count)s pages are deleted.", count)
        messages.success(request, told % {"count": count})
    return redirect(job or collection)


@requires(Action.CAPTURE)
@require_POST
def delete_capture(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    page_deletion.delete_capture(user_of(request), capture)
    messages.success(request, _("The version is deleted."))
    return redirect(capture.page.collection)


@requires(Action.MANAGE_REPOSITORY)
def delete_collection(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method == "POST" and not Collection.objects.filter(slug=slug).exists():
        messages.info(request, _("The collection is deleted."))
        return redirect("manage-collections")
    collection, problem = get_object_or_404(Collection, slug=slug), ""
    if request.method == "POST":
        try:
            job = collection_deletion.delete_collection(user_of(request), collection, request.POST.get("name", ""))
        except InputError as error:
            problem = str(error)
        else:
            if job is None:
                messages.success(request, _("The collection is deleted."))
            return redirect(job or "manage-collections")
    context = {"collection": collection, "count": collection.pages.count(), "problem": problem}
    return render(request, "repository/removal/delete_collection.html", context)


def _matching(request: HttpRequest, collection: Collection) -> QuerySet[Page]:
    """Deleting a page that is taken down lets it return, so it is never among "all"."""
    pages = removable_pages(request.user).filter(collection=collection, taken_down=False)
    if category := request.GET.get("category"):
        pages = pages.filter(category__slug=category)
    return matching(pages, request.GET.get("q", ""))


def _chosen(request: HttpRequest, collection: Collection) -> QuerySet[Page]:
    if "all" in request.GET:
        return _matching(request, collection)
    ids = [parse_id(each) for each in request.GET.getlist("page")]
    return known_pages(request.user).filter(collection=collection, pk__in=[pk for pk in ids if pk])


def _nothing_chosen(request: HttpRequest, collection: Collection) -> HttpResponse:
    if "page" in request.GET or "all" in request.GET:
        messages.info(request, _("Those pages are no longer in this collection."))
        return redirect(collection)
    messages.error(request, _("No page is chosen. Tick at least one."))
    return redirect("choose-pages", collection.slug)


def _ask(
    request: HttpRequest, step: str, collection: Collection, pages: QuerySet[Page], count: int, form: forms.Form
) -> HttpResponse:
    named = list(pages.order_by("-pk")[:_NAMED])
    context = {"collection": collection, "named": named, "count": count, "unnamed": count - len(named), "form": form}
    return render(request, f"repository/removal/{step}.html", context)
