"""The demo: a collection of invented pages with generated segmentations, a campaign and a release."""
