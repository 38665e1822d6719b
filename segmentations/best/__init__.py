"""The best segmentation: `scheduling` marks it stale, `routing` picks its worker, `computing` makes it current."""
