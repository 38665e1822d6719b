"""Capturing pages again on a schedule, and telling of the changes that matter."""
