"""Admins' pages for collections, their categories and their members."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository import collections as service
from repository.models import Collection, Label
from repository.views.slug_form import SlugForm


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
            *("name", "slug", "description", "public", "labels"),
            *("capture_width", "tolerance", "strict_granularity", "ground_truth", "reference_name"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial["labels"] = Label.objects.filter(is_default=True, retired=False)


class NameForm(forms.Form):
    name = forms.CharField(max_length=254)


@requires(Action.MANAGE_REPOSITORY)
def collections(request: HttpRequest) -> HttpResponse:
    return render(request, "repository/manage/collections.html", {"collections": Collection.objects.all()})


@requires(Action.MANAGE_REPOSITORY)
def edit_collection(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    collection = get_object_or_404(Collection, slug=slug) if slug else None
    form = CollectionForm(request.POST or None, instance=collection)
    if form.is_valid():
        try:
            service.save_collection(user_of(request), form.save(commit=False), form.cleaned_data["labels"])
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("The collection is saved."))
            return redirect("manage-collection", form.instance.slug)
    context = {"form": form, "collection": collection}
    return render(request, "repository/manage/collection.html", context)


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def add_category(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        service.get_or_add_category(get_object_or_404(Collection, slug=slug), _posted_name(request), user_of(request))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("manage-collection", slug)


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def remove_category(request: HttpRequest, slug: str, category: str) -> HttpResponse:
    collection = get_object_or_404(Collection, slug=slug)
    service.remove_category(user_of(request), get_object_or_404(collection.categories, slug=category))
    return redirect("manage-collection", slug)


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def add_member(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        service.add_member(user_of(request), get_object_or_404(Collection, slug=slug), _posted_name(request))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("manage-collection", slug)


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def remove_member(request: HttpRequest, slug: str, username: str) -> HttpResponse:
    collection = get_object_or_404(Collection, slug=slug)
    service.remove_member(user_of(request), collection, get_object_or_404(collection.members, username=username))
    return redirect("manage-collection", slug)


def _posted_name(request: HttpRequest) -> str:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise InputError(" ".join(map(str, form.errors["name"])))
    return form.cleaned_data["name"]
