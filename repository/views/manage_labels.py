"""Admins' pages for labels."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from repository.labels import save_label, spare_colour
from repository.models import Collection, Label
from repository.views.slug_form import SlugForm


class CollectionChoices(forms.ModelMultipleChoiceField):
    def label_from_instance(self, collection: Collection) -> str:
        return f"{collection} ({_('public') if collection.public else _('Members only').lower()})"


class LabelForm(SlugForm):
    name_field = "name_en"
    collections = CollectionChoices(
        Collection.objects.filter(owner=None),
        to_field_name="slug",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label=gettext_lazy("Offered in"),
        help_text=gettext_lazy("Whoever sees one of these collections sees the label."),
    )

    class Meta:
        model = Label
        fields = [
            *("name_en", "description_en", "slug", "colour", "key", "collections"),
            *("name_es", "description_es", "name_fr", "description_fr"),
            *("is_default", "retired"),
        ]
        widgets = {"colour": forms.ColorInput}
        help_texts = {"is_default": gettext_lazy("Also in public ones and private places, so everybody may see it.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A browser sends a colour in lower case, whatever it was given.
        self.initial["colour"] = self.instance.colour.lower()
        if self.instance.pk:
            self.initial["collections"] = self.instance.collections.filter(owner=None)


@requires(Action.MANAGE_REPOSITORY)
def labels(request: HttpRequest) -> HttpResponse:
    offered_in = Prefetch("collections", Collection.objects.filter(owner=None))
    found = Label.objects.order_by("retired", "pk").prefetch_related(offered_in)
    return render(request, "repository/manage/labels.html", {"labels": found})


@requires(Action.MANAGE_REPOSITORY)
def edit_label(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    label = get_object_or_404(Label, slug=slug) if slug else Label(colour=spare_colour())
    origin = Collection.objects.filter(owner=None, slug=request.GET.get("collection")).first()
    form = LabelForm(request.POST or None, instance=label, initial={"collections": [origin] if origin else []})
    if form.is_valid():
        chosen, before = form.cleaned_data["collections"], form.ticked_before("collections") if slug else []
        with errors_shown_on(form):
            is_changed = save_label(user_of(request), label, chosen, instead_of=before)
            messages.success(request, _("The label is saved.") if is_changed else _("Nothing was changed."))
            if not label.collections.exists():
                messages.info(request, _("No collection offers it yet. Tick it in a collection's settings."))
            return redirect("manage-collection", origin.slug) if origin else redirect("manage-labels")
    return render(request, "repository/manage/label.html", {"form": form, "is_new": slug is None})
