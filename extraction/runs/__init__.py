"""A job over some of a collection's pages, with a row for each page. Wrappers and acquisitions are its kinds."""
