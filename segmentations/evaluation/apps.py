from django.apps import AppConfig


class EvaluationConfig(AppConfig):
    name = "segmentations.evaluation"

    def ready(self) -> None:
        from repository.signals import capture_changed
        from segmentations.evaluation import agreements
        from segmentations.signals import best_computed

        best_computed.connect(agreements.on_best_computed)
        capture_changed.connect(agreements.measure_again)
