"""A paid crowd: people who come from Prolific or Mechanical Turk, and leave with a completion code."""
