"""What can go wrong between a program and a site."""

from collections.abc import Sequence

from pageseg.client.records import Capture
from pageseg.errors import InputError
from pageseg.formats.records import Notice


class ApiError(InputError):
    """The site refused a request. `code`, such as `not_found`, and `field` are those of its first error."""

    def __init__(self, message: str, status: int = 0, code: str = "", field: str = "") -> None:
        super().__init__(message)
        self.status, self.code, self.field = status, code, field


class Unreachable(InputError):
    """No MoB answered, however often it was asked."""


class JobFailed(InputError):
    def __init__(self, message: str, job: str = "") -> None:
        super().__init__(message)
        self.job = job


class WaitTimeout(InputError):
    """The site goes on with the work. `Client.wait` takes its `job`, where it has one."""

    def __init__(self, message: str, job: str = "") -> None:
        super().__init__(message)
        self.job = job


class PagesFailed(InputError):
    """Some pages could not be added. The others were, and are its `captures`."""

    def __init__(self, message: str, failures: Sequence[Notice] = (), captures: Sequence[Capture] = ()) -> None:
        super().__init__(message)
        self.failures, self.captures = list(failures), list(captures)
