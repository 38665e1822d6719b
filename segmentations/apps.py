from django.apps import AppConfig


class SegmentationsConfig(AppConfig):
    name = "segmentations"

    def ready(self) -> None:
        from repository.signals import capture_changed, tolerance_changed
        from repository.views.browse import PAGE_FILTERS
        from segmentations.best import scheduling
        from segmentations.views.lists import by_work_done

        capture_changed.connect(scheduling.on_capture_changed)
        tolerance_changed.connect(scheduling.on_tolerance_changed)
        PAGE_FILTERS.append(by_work_done)
