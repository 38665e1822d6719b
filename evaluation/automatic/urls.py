from django.urls import path

from evaluation.automatic.api import segmenter_runs as segmenting_api
from evaluation.automatic.api import suggestions as suggestions_api
from evaluation.automatic.api import timeline as timeline_api
from evaluation.automatic.api import uses as uses_api
from evaluation.automatic.views import segmenter_buttons, timeline, tree, uses

_CAPTURE, _COLLECTION, _MODEL = "captures/<uuid:capture_id>", "collections/<slug:slug>", "models/<uuid:model_id>"

urlpatterns = [
    path(f"{_COLLECTION}/segmenters/", segmenter_buttons.segmenters, name="segmenters"),
    path(f"{_COLLECTION}/train/", segmenter_buttons.train, name="train"),
    path(f"{_MODEL}/delete/", segmenter_buttons.delete_model, name="delete-model"),
    path(f"{_CAPTURE}/segmenter/", segmenter_buttons.segment_capture, name="segment-capture"),
    path(f"{_CAPTURE}/tree/", tree.tree, name="capture-tree"),
    path(f"{_CAPTURE}/importance/", uses.importance, name="capture-importance"),
    path(f"{_CAPTURE}/changes/", uses.changes, name="capture-changes"),
    path(f"{_CAPTURE}/timeline/", timeline.timeline, name="capture-timeline"),
    path(f"{_CAPTURE}/html5/", uses.html5, name="capture-html5"),
    path(f"{_CAPTURE}/hide/", uses.hiding, name="capture-hiding"),
]

api_patterns = [
    path("segmenters", segmenting_api.Segmenters.as_view(), name="segmenters"),
    path(f"{_COLLECTION}/segment", segmenting_api.SegmentCollection.as_view(), name="segment-collection"),
    path(f"{_COLLECTION}/models", segmenting_api.TrainedModels.as_view(), name="models"),
    path(_MODEL, segmenting_api.TrainedModelDetail.as_view(), name="model"),
    path(f"{_MODEL}/file", segmenting_api.TrainedModelFile.as_view(), name="model-file"),
    path(f"{_CAPTURE}/segment", segmenting_api.SegmentCapture.as_view(), name="segment-capture"),
    path(f"{_CAPTURE}/suggestion", suggestions_api.Suggestion.as_view(), name="suggestion"),
    path(f"{_CAPTURE}/tree", segmenting_api.LabelledTree.as_view(), name="tree"),
    path(f"{_CAPTURE}/vips-tree", segmenting_api.VipsTree.as_view(), name="vips-tree"),
    path(f"{_CAPTURE}/importance", uses_api.Importance.as_view(), name="importance"),
    path(f"{_CAPTURE}/diff", uses_api.VersionDiff.as_view(), name="diff"),
    path(f"{_CAPTURE}/timeline", timeline_api.Timeline.as_view(), name="timeline"),
    path(f"{_CAPTURE}/html5", uses_api.Html5.as_view(), name="html5"),
    path(f"{_CAPTURE}/hide", uses_api.Hiding.as_view(), name="hide"),
]
