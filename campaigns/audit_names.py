"""How the log names changes to campaigns."""

from collections import Counter

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, DETAILS, Change, Detail, Name, one_of
from campaigns.models import Campaign, Stage


def _campaigns(names: set[str]) -> dict[str, Name]:
    """Entries hold only the name, so there is no link where two campaigns have it."""
    found = list(Campaign.objects.filter(name__in=names).only("name"))
    counts = Counter(each.name for each in found)
    return {each.name: Name(each.name, each.get_absolute_url()) for each in found if counts[each.name] == 1}


CHANGES.update(
    {
        "campaign.add": Change(_("Started a campaign"), _campaigns),
        "campaign.change": Change(_("Changed a campaign"), _campaigns),
        "campaign.close": Change(_("Closed a campaign"), _campaigns),
        "campaign.reopen": Change(_("Reopened a campaign"), _campaigns),
        "campaign.delete": Change(_("Deleted a campaign")),
        "campaign.invitation": Change(_("Renewed a campaign's link"), _campaigns),
        "campaign.remove": Change(_("Removed a person from a campaign"), _campaigns),
        "campaign.readmit": Change(_("Readmitted a person to a campaign"), _campaigns),
        "campaign.approve": Change(_("Approved a campaign's page"), _campaigns),
        "campaign.page": Change(_("Changed the stage of a campaign's page"), _campaigns),
    }
)
DETAILS.update({"campaign": Detail(_("campaign"), _campaigns), "stage": Detail(_("stage"), one_of(Stage.choices))})
