"""Search over template-free text."""
