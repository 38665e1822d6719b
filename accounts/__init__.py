"""Users, roles, tokens, the permission table and profiles."""
