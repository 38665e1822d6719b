"""Learners whose models are plain arrays: using one needs NumPy alone, and reading one runs no code."""
