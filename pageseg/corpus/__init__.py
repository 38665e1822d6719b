"""Main text at scale: files of rows from runs that resume, and steps for datatrove."""
