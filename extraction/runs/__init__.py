"""What wrappers and acquisitions share: each is a job over some of a collection's pages, with a row for each page."""
