from campaigns.models.campaigns import Campaign, Example, Exclusion, Member
from campaigns.models.participants import Ending, Participant, Service
from campaigns.models.reliability import Learning, Reliability, StoredPoll
from campaigns.models.tasks import Lane, Outcome, Purpose, Report, Sight, Stage, Task, Turn

__all__ = [
    "Campaign",
    "Ending",
    "Example",
    "Exclusion",
    "Lane",
    "Learning",
    "Member",
    "Outcome",
    "Participant",
    "Purpose",
    "Reliability",
    "Report",
    "Service",
    "Sight",
    "Stage",
    "StoredPoll",
    "Task",
    "Turn",
]
