"""The figures and charts of a campaign."""
