from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from extraction.runs.walks import MOST_FETCHED, MOST_HOSTS, USUALLY_FETCHED
from extraction.site_templates.template_names import name_templates
from extraction.site_templates.visible_templates import visible_templates
from repository.models import Collection

_MOST_TEMPLATES = 200


class RunForm(forms.Form):
    WALKING: tuple[str, ...] = ("start", "hosts", "max_pages")

    name = forms.CharField(label=_("Name"), max_length=100)
    template = forms.ChoiceField(label=_("Only pages of the template"), required=False)
    category = forms.ChoiceField(label=_("Only pages of the category"), required=False)
    url = forms.CharField(label=_("Only pages whose address contains"), required=False, max_length=500)
    start = forms.CharField(label=_("Start address"), required=False, max_length=2000)
    hosts = forms.CharField(label=_("Other hosts to allow"), required=False, max_length=2000)
    max_pages = forms.IntegerField(
        label=_("Most pages to fetch"), required=False, initial=USUALLY_FETCHED, min_value=1, max_value=MOST_FETCHED
    )

    def __init__(self, request: HttpRequest, collection: Collection) -> None:
        super().__init__(request.POST or None, request.FILES or None)
        templates: list[Any] = list(visible_templates(request.user).filter(collection=collection)[:_MOST_TEMPLATES])
        name_templates(request.user, templates)
        self._offer("template", [(str(each.pk), f"{each.name}: {each.pages}") for each in templates])
        self._offer("category", list(collection.categories.values_list("slug", "name")))

    def clean_hosts(self) -> list[str]:
        hosts = self.cleaned_data["hosts"].replace(",", " ").split()
        if len(hosts) > MOST_HOSTS:
            raise forms.ValidationError(_("Give at most %(count)d hosts.") % {"count": MOST_HOSTS})
        return hosts

    def walking_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.WALKING]

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        if choices and isinstance(field, forms.ChoiceField):
            field.choices = [("", _("Any")), *choices]
        else:
            del self.fields[name]
