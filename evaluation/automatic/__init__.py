"""Automatic segmentation, and the uses of a segmented page."""
