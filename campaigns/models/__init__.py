from campaigns.models.campaigns import Campaign, Example, Exclusion, Member
from campaigns.models.reliability import Learning, Reliability, StoredPoll
from campaigns.models.tasks import Lane, Outcome, Purpose, Report, Sight, Stage, Task, Turn

__all__ = [
    "Campaign",
    "Example",
    "Exclusion",
    "Lane",
    "Learning",
    "Member",
    "Outcome",
    "Purpose",
    "Reliability",
    "Report",
    "Sight",
    "Stage",
    "StoredPoll",
    "Task",
    "Turn",
]
