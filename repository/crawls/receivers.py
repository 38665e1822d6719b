from accounts.signals import account_closed
from repository.crawls import erasure
from repository.signals import captures_erasing

account_closed.connect(erasure.on_account_closed)
captures_erasing.connect(erasure.on_captures_erasing)
