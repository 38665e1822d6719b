"""What becomes of a person's work when they download it, are suspended or leave."""
