"""Mining sets of pages: duplicates, site templates, search, wrappers and acquisition."""
