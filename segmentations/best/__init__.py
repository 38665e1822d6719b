"""The best segmentation: `stale_marks` asks for it, `lane_choice` picks its worker, `best_compute` makes it."""
