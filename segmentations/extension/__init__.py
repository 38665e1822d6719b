"""The server's side of the browser extension."""
