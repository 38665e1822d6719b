"""Listing, starting and joining campaigns."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, may, user_of
from campaigns import campaign_lifecycle, membership
from campaigns.dashboard.progress import progress_of
from campaigns.models import Campaign
from campaigns.paid.arrival import links_to_paste
from campaigns.paid.completion import study_code
from campaigns.visibility import campaign_or_404, joined_campaigns, may_read_guidelines, visible_campaigns
from repository.models import Collection
from repository.visibility import visible_collections

_RULES = [name for name in campaign_lifecycle.SETTINGS if name not in ("name", "guidelines", "completion_code")]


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
    completion_code = serializers.SerializerMethodField(
        help_text="The code for the Prolific study. Null except for evaluators, where there is a paid crowd."
    )
    paid_links = serializers.SerializerMethodField(
        help_text="What to paste into `prolific` and `mturk`. Null except for evaluators, where there is a paid crowd."
    )
    pages = serializers.SerializerMethodField(help_text="The number of pages at each stage.")
    replaced_truth = serializers.SerializerMethodField(help_text="Null, except where starting it just replaced one.")

    class Meta(CampaignSerializer.Meta):
        fields = [
            *CampaignSerializer.Meta.fields,
            *_RULES,
            *("guidelines", "invitation_url", "completion_code", "paid_links", "pages", "replaced_truth"),
        ]

    def get_guidelines(self, campaign: Campaign) -> str | None:
        return campaign.guidelines if may_read_guidelines(self.context["request"].user, campaign) else None

    def get_invitation_url(self, campaign: Campaign) -> str | None:
        request = self.context["request"]
        return request.build_absolute_uri(campaign.invitation_path) if may(request.user, Action.RUN_CAMPAIGN) else None

    def get_completion_code(self, campaign: Campaign) -> str | None:
        return study_code(campaign) if self._recruits(campaign) else None

    @extend_schema_field(serializers.DictField(child=serializers.CharField(), allow_null=True))
    def get_paid_links(self, campaign: Campaign) -> dict[str, str] | None:
        return links_to_paste(self.context["request"], campaign) if self._recruits(campaign) else None

    def _recruits(self, campaign: Campaign) -> bool:
        return bool(campaign.paid_pages) and may(self.context["request"].user, Action.RUN_CAMPAIGN)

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
        campaign.clean()
        return {"campaign": campaign, "weighted_truth": weighted_truth}


class CampaignQuery(serializers.Serializer[Any]):
    joined = serializers.BooleanField(default=False, help_text="Only the running campaigns that the caller joined.")
    collection = serializers.SlugField(required=False)


class Invitation(serializers.Serializer[Any]):
    invitation = serializers.CharField(max_length=500, help_text="The invitation link, or its last part.")


def _detail(request: Request, campaign: Campaign, status: int = 200, replaced_truth: str | None = None) -> Response:
    context = {"request": request, "replaced_truth": replaced_truth}
    return Response(CampaignDetailSerializer(campaign, context=context).data, status)


@extend_schema_view(get=extend_schema(parameters=[CampaignQuery]))
class Campaigns(generics.ListAPIView[Campaign]):
    """The campaigns that the caller may see."""

    serializer_class = CampaignSerializer
    queryset = Campaign.objects.none()
    write_action = Action.RUN_CAMPAIGN

    def get_queryset(self) -> QuerySet[Campaign]:
        asked, viewer = validated(CampaignQuery(data=self.request.query_params)), self.request.user
        found = joined_campaigns(viewer).filter(is_running=True) if asked["joined"] else visible_campaigns(viewer)
        return found.filter(collection__slug=asked["collection"]) if "collection" in asked else found

    @extend_schema(
        request={"application/json": NewCampaign}, responses=dict.fromkeys((200, 201), CampaignDetailSerializer)
    )
    def post(self, request: Request) -> Response:
        """Starts a campaign on every page of a collection. 200 if the caller has the very same one running."""
        given = validated(NewCampaign(data=request.data, context={"request": request}))
        asked, weighted_truth = given["campaign"], given["weighted_truth"]
        replaced = campaign_lifecycle.truth_to_replace(asked.collection, weighted_truth)
        campaign = campaign_lifecycle.start_campaign(user_of(request), asked, weighted_truth=weighted_truth)
        return _detail(request, campaign, 201 if campaign == asked else 200, replaced)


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
        link = validated(Invitation(data=request.data))["invitation"]
        campaign = membership.invited_to(link.rstrip("/").rpartition("/")[2])
        membership.join(user_of(request), campaign)
        return _detail(request, campaign)
