"""Capturing pages on the server, and viewing their archives."""
