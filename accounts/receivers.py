from django.contrib.auth.signals import user_logged_out
from django.core import checks

from accounts.checks import check_sign_up
from accounts.tokens import revoke_session_token

user_logged_out.connect(revoke_session_token)
checks.register(check_sign_up)
