from django.apps import AppConfig


class EditorConfig(AppConfig):
    name = "segmentations.editor"

    def ready(self) -> None:
        from accounts.signals import account_closed
        from segmentations.editor import drafts

        account_closed.connect(drafts.on_account_closed)
