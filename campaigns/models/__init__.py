from campaigns.models.campaigns import Campaign, Example, Member
from campaigns.models.reliability import Learning, Reliability, StoredPoll
from campaigns.models.tasks import Lane, Outcome, Purpose, Stage, Task, Turn

__all__ = [
    "Campaign",
    "Example",
    "Lane",
    "Learning",
    "Member",
    "Outcome",
    "Purpose",
    "Reliability",
    "Stage",
    "StoredPoll",
    "Task",
    "Turn",
]
