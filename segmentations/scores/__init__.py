"""The scores of segmentations, and the boards that rank their authors."""
