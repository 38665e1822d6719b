"""Freezing a page in Chromium, and archiving it. `pageseg.load_source` is the way in."""
