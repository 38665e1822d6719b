"""The one reader of files that hold pages."""
