"""Listing, starting and joining campaigns."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, may, user_of
from campaigns import campaign_lifecycle, membership
from campaigns.dashboard.progress import progress_of
from campaigns.models import Campaign
from campaigns.visibility import campaign_or_404, joined_campaigns, may_read_guidelines, visible_campaigns
from repository.models import Collection
from repository.visibility import visible_collections

_RULES = [name for name in campaign_lifecycle.SETTINGS if name not in ("name", "guidelines")]


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    collection = serializers.CharField(source="collection.slug")
    running = serializers.BooleanField(source="is_running")
    paused = serializers.BooleanField(source="is_paused", help_text="It runs, but nobody may segment its collection.")

    class Meta:
        model = Campaign
        fields = ["id", "name", "collection", "granularity", "running", "paused"]


class CampaignDetailSerializer(CampaignSerializer):
    guidelines = serializers.SerializerMethodField(help_text="Null except for members and evaluators.")
    invitation_url = serializers.SerializerMethodField(help_text="Null except for evaluators.")
    pages = serializers.SerializerMethodField(help_text="The number of pages at each stage.")
    replaced_truth = serializers.SerializerMethodField(help_text="Null, except where starting it just replaced one.")

    class Meta(CampaignSerializer.Meta):
        fields = [*CampaignSerializer.Meta.fields, *_RULES, "guidelines", "invitation_url", "pages", "replaced_truth"]

    def get_guidelines(self, campaign: Campaign) -> str | None:
        return campaign.guidelines if may_read_guidelines(self.context["request"].user, campaign) else None

    def get_invitation_url(self, campaign: Campaign) -> str | None:
        request = self.context["request"]
        return request.build_absolute_uri(campaign.invitation_path) if may(request.user, Action.RUN_CAMPAIGN) else None

    def get_replaced_truth(self, campaign: Campaign) -> str | None:
        return self.context.get("replaced_truth")

    @extend_schema_field(serializers.DictField(child=serializers.IntegerField()))
    def get_pages(self, campaign: Campaign) -> dict[str, int]:
        return {stage.value: count for stage, count in progress_of(campaign).pages.items()}


class NewCampaign(serializers.ModelSerializer[Campaign]):
    collection = serializers.SlugField()
    weighted_truth = serializers.BooleanField(
        default=True, help_text="Make the weighted consensus the collection's ground truth."
    )

    class Meta:
        model = Campaign
        fields = ["collection", "granularity", *campaign_lifecycle.SETTINGS, "weighted_truth"]

    def validate_collection(self, slug: str) -> Collection:
        collection = visible_collections(self.context["request"].user).filter(slug=slug).first()
        if collection is None:
            raise serializers.ValidationError(_("There is no such collection that you may see. Check its slug."))
        return collection

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        weighted_truth, campaign = attrs.pop("weighted_truth"), Campaign(**attrs)
        if "most_people" not in attrs:
            campaign.most_people = max(campaign.most_people, campaign.people_per_page)
        try:
            campaign.clean()
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from error
        return {"campaign": campaign, "weighted_truth": weighted_truth}


class CampaignQuery(serializers.Serializer[Any]):
    joined = serializers.BooleanField(default=False, help_text="Only the running campaigns that the caller joined.")
    collection = serializers.SlugField(required=False)


class Invitation(serializers.Serializer[Any]):
    invitation = serializers.CharField(max_length=500, help_text="The invitation link, or its last part.")


def _detail(request: Request, campaign: Campaign) -> Response:
    return Response(CampaignDetailSerializer(campaign, context={"request": request}).data)


class Campaigns(generics.ListAPIView[Campaign]):
    """The campaigns that the caller may see."""

    serializer_class = CampaignSerializer
    queryset = Campaign.objects.none()
    write_action = Action.RUN_CAMPAIGN

    @extend_schema(parameters=[CampaignQuery])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().get(request, *args, **kwargs)

    def get_queryset(self) -> QuerySet[Campaign]:
        query, viewer = CampaignQuery(data=self.request.query_params), self.request.user
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        found = joined_campaigns(viewer).filter(is_running=True) if asked["joined"] else visible_campaigns(viewer)
        return found.filter(collection__slug=asked["collection"]) if "collection" in asked else found

    @extend_schema(
        request={"application/json": NewCampaign}, responses=dict.fromkeys((200, 201), CampaignDetailSerializer)
    )
    def post(self, request: Request) -> Response:
        """Starts a campaign on every page of a collection. 200 if the caller has the very same one running."""
        form = NewCampaign(data=request.data, context={"request": request})
        form.is_valid(raise_exception=True)
        asked, weighted_truth = form.validated_data["campaign"], form.validated_data["weighted_truth"]
        context = {
            "request": request,
            "replaced_truth": campaign_lifecycle.truth_to_replace(asked.collection, weighted_truth),
        }
        campaign = campaign_lifecycle.start_campaign(user_of(request), asked, weighted_truth=weighted_truth)
        return Response(CampaignDetailSerializer(campaign, context=context).data, 201 if campaign == asked else 200)


class CampaignDetail(APIView):
    """A campaign with its guidelines, and the caller's progress in it."""

    @extend_schema(responses=CampaignDetailSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return _detail(request, campaign_or_404(request.user, campaign_id))


class Join(APIView):
    """Joins the campaign that an invitation names."""

    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": Invitation}, responses=CampaignDetailSerializer)
    def post(self, request: Request) -> Response:
        form = Invitation(data=request.data)
        form.is_valid(raise_exception=True)
        campaign = membership.invited_to(form.validated_data["invitation"].rstrip("/").rpartition("/")[2])
        membership.join(user_of(request), campaign)
        return _detail(request, campaign)
