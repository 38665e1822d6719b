"""What a page says, without what stands around it: its text, metadata and chunks."""
