"""Agreement, evaluation runs and releases."""
