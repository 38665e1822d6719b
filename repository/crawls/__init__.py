"""“Add a site”: a crawl that fills a collection, one short job after another."""
