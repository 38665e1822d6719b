"""Crawling a site, one step at a time. `mob crawl` and "Add a site" each bring a frontier and keep the pages."""
