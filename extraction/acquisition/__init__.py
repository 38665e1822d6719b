"""Acquisition over a collection, guided by an ontology."""
