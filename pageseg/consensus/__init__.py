"""Ways to compute the best segmentation from several people's work."""
