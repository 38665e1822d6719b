"""Telling watchers: the notices, and their mail, feed and webhook events."""
