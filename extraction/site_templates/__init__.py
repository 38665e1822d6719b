"""A collection's site templates and duplicates."""
