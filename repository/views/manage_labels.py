"""Admins' pages for labels."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository.labels import save_label, spare_colour
from repository.models import Label
from repository.views.slug_form import SlugForm


class LabelForm(SlugForm):
    name_field = "name_en"

    class Meta:
        model = Label
        fields = [
            *("name_en", "description_en", "slug", "colour", "key"),
            *("name_es", "description_es", "name_fr", "description_fr"),
            *("is_default", "retired"),
        ]
        widgets = {"colour": forms.ColorInput}


@requires(Action.MANAGE_REPOSITORY)
def labels(request: HttpRequest) -> HttpResponse:
    return render(request, "repository/manage/labels.html", {"labels": Label.objects.order_by("retired", "pk")})


@requires(Action.MANAGE_REPOSITORY)
def edit_label(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    label = get_object_or_404(Label, slug=slug) if slug else Label(colour=spare_colour())
    form = LabelForm(request.POST or None, instance=label)
    if form.is_valid():
        try:
            save_label(user_of(request), form.save(commit=False))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("The label is saved."))
            return redirect("manage-labels")
    return render(request, "repository/manage/label.html", {"form": form, "is_new": slug is None})
