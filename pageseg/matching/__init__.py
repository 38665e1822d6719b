"""Recognising two captures of one page, and carrying blocks from one to the other."""
