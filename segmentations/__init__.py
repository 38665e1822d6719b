"""Uploads, revisions, best segmentations and scores."""
