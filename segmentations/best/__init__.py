"""The best segmentation: `scheduling` says when it is stale, and `computing` makes it current."""
