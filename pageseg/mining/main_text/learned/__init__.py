"""The model that tells a page's content and its type. docs/main-text-model.md is its card."""
