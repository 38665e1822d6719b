"""The web editor's page, and the drafts that it keeps."""
