"""The server's side of the browser extension: its packages, and the captures that it sends."""
