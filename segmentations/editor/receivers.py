from accounts.signals import account_closed
from segmentations.editor import drafts

account_closed.connect(drafts.on_account_closed)
