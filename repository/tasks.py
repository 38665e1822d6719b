"""Workers import this, and so learn of the jobs that these modules declare."""

from repository import claim_reviews, collection_deletion, page_deletion, page_moves, page_work  # noqa: F401
