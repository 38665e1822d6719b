"""A site's API from Python. `pageseg.Client` is the way in."""
