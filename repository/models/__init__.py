from repository.models.captures import Capture, Origin, Page, Status
from repository.models.collections import Audience, Category, Collection
from repository.models.labels import Label

__all__ = ["Audience", "Capture", "Category", "Collection", "Label", "Origin", "Page", "Status"]
