"""What a notebook shows of the library's objects. It lies below them all, and needs no IPython."""
