"""Wrappers learned from a collection's pages."""
