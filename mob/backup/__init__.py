"""A whole site in one file, portable between SQLite and PostgreSQL, and between disk and S3."""
