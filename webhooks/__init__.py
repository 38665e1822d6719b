"""Signed messages to people's own servers, about the events that other apps declare."""
