"""Exports, and data sets in and out."""
