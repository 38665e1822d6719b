"""Site templates, search, wrappers and acquisition over stored pages."""
