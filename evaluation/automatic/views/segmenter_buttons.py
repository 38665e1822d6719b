"""The buttons that run and train segmenters."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from evaluation.automatic import model_train, segmenter_run
from evaluation.automatic.forms import CollectionSegmenterForm, SegmenterForm, TrainingForm
from evaluation.automatic.own_labels import OwnLabels
from evaluation.automatic.visibility import ensure_may_delete, visible_models
from repository.list_pages import slice_of
from repository.models import Collection
from repository.visibility import collection_or_404
from repository.visible_jobs import visible_jobs
from segmentations.visibility import capture_with_blocks_or_404


@requires(Action.EVALUATE)
def segmenters(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = CollectionSegmenterForm(collection, request.user, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(segmenter_run.start_segmenting(user_of(request), collection, form.choice(), **form.board()))
    return _show(request, collection, form, TrainingForm(collection))


@requires(Action.EVALUATE)
@require_POST
def train(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = TrainingForm(collection, request.POST)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(model_train.start_training(user_of(request), collection, form.cleaned_data["release"]))
    return _show(request, collection, CollectionSegmenterForm(collection, request.user), form)


@requires(Action.EVALUATE)
@require_POST
def delete_model(request: HttpRequest, model_id: UUID) -> HttpResponse:
    model = get_object_or_404(visible_models(request.user), pk=model_id)
    ensure_may_delete(request.user, model)
    model_train.delete_model(user_of(request), model)
    messages.success(request, _("The model is deleted."))
    return redirect("segmenters", model.collection.slug)


@requires(Action.SUBMIT_ALGORITHM)
def segment_capture(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_with_blocks_or_404(request.user, capture_id)
    form = SegmenterForm(request.user, request.POST or None)
    if form.is_valid():
        with errors_shown_on(form):
            labels = OwnLabels(capture.page.collection)
            made = segmenter_run.segment_or_queue(user_of(request), capture, form.choice(), labels)
            for notice in labels.notices:
                messages.warning(request, notice)
            return redirect(made)
    return render(request, "automatic/segment_capture.html", {"capture": capture, "form": form})


def _show(
    request: HttpRequest, collection: Collection, form: SegmenterForm, training_form: TrainingForm
) -> HttpResponse:
    jobs = visible_jobs(request.user).filter(
        collection=collection, kind__in=(segmenter_run.SEGMENT_COLLECTION, model_train.TRAIN)
    )
    context = {
        "collection": collection,
        "form": form,
        "training_form": training_form,
        "jobs": jobs.order_by("-pk")[:3],
        "slice": slice_of(request, visible_models(request.user).filter(collection=collection), 20),
    }
    return render(request, "automatic/segmenters.html", context)
