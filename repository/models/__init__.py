from repository.models.captures import Capture, Origin, Page, Status, Trust
from repository.models.collections import Audience, Category, Collection
from repository.models.file_notices import FileNotice
from repository.models.labels import Label

__all__ = ["Audience", "Capture", "Category", "Collection", "FileNotice", "Label", "Origin", "Page", "Status", "Trust"]
