from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "segmentations.exchange"

    def ready(self) -> None:
        from accounts.signals import account_closed
        from repository.signals import captures_erasing
        from segmentations.exchange import job_files, withdrawn_work
        from segmentations.signals import segmentation_withdrawn, work_withdrawing

        captures_erasing.connect(job_files.on_captures_erasing)
        segmentation_withdrawn.connect(job_files.on_segmentation_withdrawn)
        account_closed.connect(job_files.on_account_closed)
        work_withdrawing.connect(withdrawn_work.on_work_withdrawing)
        account_closed.connect(withdrawn_work.on_account_closed)
