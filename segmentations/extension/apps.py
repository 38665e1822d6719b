from django.apps import AppConfig


class ExtensionConfig(AppConfig):
    name = "segmentations.extension"

    def ready(self) -> None:
        from segmentations.extension.removal import on_segmentation_withdrawn
        from segmentations.signals import segmentation_withdrawn

        segmentation_withdrawn.connect(on_segmentation_withdrawn)
