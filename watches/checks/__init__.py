"""Looking at a watched page, judging what it shows, and recording that."""
