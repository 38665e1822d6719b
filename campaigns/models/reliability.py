from django.db import models

from accounts.models import User
from pageseg.consensus.weighted.crowd import Crowd, Person
from repository.models import Capture, Collection


class Learning(models.Model):
    """A collection whose people's reliability is kept current. It is so when `counted` has reached `requested`."""

    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True, related_name="+")
    requested = models.BigIntegerField(default=1)
    # The request that the stored reliabilities answer. `counted` follows once the best segmentations know.
    learned = models.BigIntegerField(default=0)
    counted = models.BigIntegerField(default=0)
    rests_until = models.DateTimeField(null=True)
    coincidence = models.FloatField(default=Crowd().coincidence)
    label_count = models.PositiveIntegerField(default=Crowd().label_count)
    recall = models.FloatField(default=Crowd().recall)

    def __str__(self) -> str:
        return str(self.collection)


class Reliability(models.Model):
    """The fields are those of `pageseg.consensus.weighted.Person`."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    recall = models.FloatField()
    strays = models.FloatField()
    label_accuracy = models.FloatField()
    confusions = models.JSONField()
    pages = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "user"], name="one_reliability")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def person(self) -> Person:
        return Person(self.recall, self.strays, self.label_accuracy, self.confusions, self.pages)


class StoredPoll(models.Model):
    """A capture's grouped votes, kept so that learning groups only the pages that changed."""

    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+", db_index=False)
    granularity = models.PositiveSmallIntegerField()
    # What it was taken from: the count of its majority, and its approved reference.
    majority_count = models.BigIntegerField()
    reference = models.UUIDField(null=True)
    poll = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["capture", "granularity"], name="one_poll")]

    def __str__(self) -> str:
        return f"{self.capture} at granularity {self.granularity}"
