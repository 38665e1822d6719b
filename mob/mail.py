"""Sending mail by SMTP."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend


class MailError(Exception):
    """The mail server is unreachable, or refused the mail."""


class SmtpBackend(EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:
            raise MailError(f"{self.host}:{self.port}: {error}") from error
