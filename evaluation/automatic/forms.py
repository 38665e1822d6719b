from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Viewer
from evaluation.automatic.choices import Choice, choose, model_title, segmenter_title
from evaluation.automatic.visibility import visible_models
from evaluation.forms import granularity_field, offer_releases
from evaluation.targets import frozen_releases
from pageseg import segmenters
from pageseg.granularity import GRANULARITIES
from repository.models import Collection

_MOST_MODELS = 100


class SegmenterForm(forms.Form):
    segmenter = forms.ChoiceField()
    granularity = forms.TypedChoiceField(
        label=_("Granularity"),
        choices=[(level, str(level)) for level in GRANULARITIES],
        coerce=int,
        initial=segmenters.DEFAULT_GRANULARITY,
        help_text=_("3 gives menus and articles. 8 gives the header, the content and the footer."),
    )

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._models = {str(model.pk): model for model in visible_models(viewer).order_by("-pk")[:_MOST_MODELS]}
        choices = [(name, segmenter_title(name)) for name in self.algorithms()]
        choices += [(key, model_title(model)) for key, model in self._models.items()]
        self.fields["segmenter"] = forms.ChoiceField(label=_("Segmenter"), choices=choices, initial=segmenters.OWN)

    @staticmethod
    def algorithms() -> tuple[str, ...]:
        return segmenters.algorithms()

    def choice(self) -> Choice:
        name = self.cleaned_data["segmenter"]
        model = self._models.get(name)
        return choose(segmenters.OWN if model else name, self.cleaned_data["granularity"], model)


class TreeForm(SegmenterForm):
    def __init__(self, viewer: Viewer, query: QueryDict) -> None:
        super().__init__(
            viewer, {"segmenter": segmenters.OWN, "granularity": segmenters.DEFAULT_GRANULARITY} | query.dict()
        )

    @staticmethod
    def algorithms() -> tuple[str, ...]:
        return segmenters.OWN, "vips"


class CollectionSegmenterForm(SegmenterForm):
    release = forms.ChoiceField()
    split = forms.ChoiceField()
    truth_granularity = granularity_field(_("Granularity of the ground truth"))

    def __init__(self, collection: Collection, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_releases(self, collection, "truth_granularity")

    def board(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in SegmenterForm.base_fields}


class TrainingForm(forms.Form):
    def __init__(self, collection: Collection, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="training_%s")
        choices = [("", gettext("Current ground truth"))]
        choices += [
            (release.name, gettext("The training pages of release %(name)s") % {"name": release.name})
            for release in frozen_releases(collection)
        ]
        self.fields["release"] = forms.ChoiceField(label=_("Learn from"), choices=choices, required=False)
