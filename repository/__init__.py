"""Collections, categories, labels, pages and captures, and the browser over them."""
