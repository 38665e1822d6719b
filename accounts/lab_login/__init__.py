"""A lab's own login, by OpenID Connect."""
