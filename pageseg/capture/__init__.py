"""Freezing a page in Chromium, and archiving it. `pageseg.sources.load_source` is the way in."""
