"""The web editor's page."""
