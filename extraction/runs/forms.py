from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from extraction.site_templates.template_names import name_templates
from extraction.site_templates.visible_templates import visible_templates
from repository.models import Collection

_MOST_TEMPLATES = 200


class RunForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    template = forms.ChoiceField(label=_("Only pages of the template"), required=False)
    category = forms.ChoiceField(label=_("Only pages of the category"), required=False)
    url = forms.CharField(label=_("Only pages whose address contains"), required=False, max_length=500)

    def __init__(self, request: HttpRequest, collection: Collection) -> None:
        super().__init__(request.POST or None, request.FILES or None)
        templates: list[Any] = list(visible_templates(request.user).filter(collection=collection)[:_MOST_TEMPLATES])
        name_templates(request.user, templates)
        self._offer("template", [(str(each.pk), f"{each.name}: {each.pages}") for each in templates])
        self._offer("category", list(collection.categories.values_list("slug", "name")))

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        if choices and isinstance(field, forms.ChoiceField):
            field.choices = [("", _("Any")), *choices]
        else:
            del self.fields[name]
