from repository.models.captures import Capture, Origin, Page, Status
from repository.models.collections import Category, Collection
from repository.models.labels import Label

__all__ = ["Capture", "Category", "Collection", "Label", "Origin", "Page", "Status"]
