from repository.models.captures import Capture, Origin, Page, Status, Trust
from repository.models.collections import Audience, Category, Collection
from repository.models.crawls import Crawl, CrawlLead, CrawlNote, CrawlStatus
from repository.models.file_notices import FileNotice
from repository.models.labels import Label, LabelNumber
from repository.models.names_files import NamesFiles
from repository.models.page_answers import PageAnswer

__all__ = [
    "Audience",
    "Capture",
    "Category",
    "Collection",
    "Crawl",
    "CrawlLead",
    "CrawlNote",
    "CrawlStatus",
    "FileNotice",
    "Label",
    "LabelNumber",
    "NamesFiles",
    "Origin",
    "Page",
    "PageAnswer",
    "Status",
    "Trust",
]
