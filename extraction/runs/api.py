from typing import Any

from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from extraction.runs.downloads import Download, json_lines
from extraction.runs.kinds import RunKind
from extraction.runs.run_start import add_run
from extraction.runs.serializers import ExtractionRunSerializer
from extraction.runs.visibility import changeable_or_404, run_or_404, visible_rows, visible_runs
from repository.visibility import collection_or_404


class RunView(generics.GenericAPIView[Any]):
    kind: RunKind
    write_action = Action.EXTRACT

    def get_object(self) -> Any:
        find = run_or_404 if self.request.method in ("GET", "HEAD") else changeable_or_404
        return find(self.kind.model, self.request.user, self.kwargs[f"{self.kind.model.NAME}_id"])


class Runs(RunView, generics.ListAPIView[Any]):
    """Those of a collection."""

    def get_queryset(self) -> QuerySet[Any]:
        collection = collection_or_404(self.request.user, self.kwargs["slug"])
        return visible_runs(self.kind.model, self.request.user).filter(collection=collection)

    def post(self, request: Request, slug: str) -> Response:
        collection = collection_or_404(request.user, slug)
        asked = validated(self.kind.request_serializer(data=request.data))
        run = add_run(self.kind, user_of(request), collection, asked)
        return Response(self.kind.started_serializer(run).data, status=202)


class RunDetail(RunView, generics.RetrieveDestroyAPIView[Any]):
    """One with its state. Its owner or an admin deletes it, with its records."""


class Records(RunView, generics.ListAPIView[Any]):
    """The data of each page."""

    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[Any]:
        return visible_rows(self.request.user, self.get_object())


class Export(RunView):
    """The results as a file. Records are refused until the job has ended."""

    downloads: dict[str, Download]

    def get(self, request: Request, format_name: str, **_: object) -> StreamingHttpResponse:
        if format_name not in self.downloads:
            raise Http404
        return self.downloads[format_name].response(request, self.get_object())


def api_routes(kind: RunKind, detail: type[RunDetail] = RunDetail) -> list[URLPattern]:
    def view(base: type[RunView], schemas: dict[str, Any], **attributes: object) -> Any:
        """A subclass for this kind, because the schema is noted on a class's methods."""
        attributes |= {"kind": kind, "queryset": kind.model._default_manager.none(), "__doc__": base.__doc__}
        subclass: Any = type(base.__name__, (base,), attributes)
        return extend_schema_view(**schemas)(subclass).as_view()

    name, asked = kind.model.NAME, kind.request_serializer
    start = extend_schema(description=asked.__doc__, request=asked, responses={202: kind.started_serializer})
    downloads = {"jsonl": json_lines(kind.row_serializer), **kind.downloads}
    parameters = [OpenApiParameter("format_name", str, "path", enum=list(downloads)), *kind.download_parameters]
    export = extend_schema(parameters=parameters, responses={(200, "*/*"): OpenApiTypes.BINARY})
    all_of, one = f"collections/<slug:slug>/{name}s", f"{name}s/<uuid:{name}_id>"
    return [
        path(all_of, view(Runs, {"post": start}, serializer_class=ExtractionRunSerializer), name=f"{name}s"),
        path(one, view(detail, {}, serializer_class=kind.detail_serializer), name=name),
        path(f"{one}/records", view(Records, {}, serializer_class=kind.row_serializer), name=f"{name}-records"),
        path(
            f"{one}/export/<slug:format_name>",
            view(Export, {"get": export}, downloads=downloads),
            name=f"{name}-export",
        ),
    ]
