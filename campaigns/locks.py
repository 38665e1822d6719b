"""After the locks of `repository.locks` come a campaign, its tasks by id, and then their turns."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Task
from pageseg.errors import InputError
from repository.locks import lock_pages, locked_collection
from repository.models import Page


def locked_campaign(campaign: Campaign) -> Campaign:
    """With its collection, both as they are now."""
    collection = locked_collection(campaign.collection)
    if current := collection.campaigns.select_for_update(no_key=True).filter(pk=campaign.pk).first():
        return current
    raise InputError(_("The campaign has just been deleted."))


def locked(tasks: QuerySet[Task]) -> QuerySet[Task]:
    return tasks.select_for_update(no_key=True, of=["self"]).select_related("campaign__collection").order_by("pk")


def task_ids_of(page_id: UUID) -> list[int]:
    """Most uploads are to pages in no campaign, and this is the cheapest way to learn that."""
    return list(Task.objects.filter(page=page_id).order_by().values_list("pk", flat=True))


def lock_page_of(task_id: int) -> bool:
    """Before a task is locked by itself, since judging it may point it to another capture. False if it has gone."""
    task = Task.objects.filter(pk=task_id)
    return bool(lock_pages(Page.objects.filter(pk__in=task.values("page")))) and task.exists()


def locked_task(task_id: int) -> Task | None:
    return locked(Task.objects.filter(pk=task_id)).first() if lock_page_of(task_id) else None
