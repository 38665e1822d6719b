"""Web page segmentation as a library: no Django, no database."""
