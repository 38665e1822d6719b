"""The file store in an S3 bucket. Its failures are OSError, as a disk's are."""

import errno
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from mob.storage import StoreUnreachable

_LARGEST_IN_MEMORY = 16 * 1024 * 1024
_DELETIONS_AT_ONCE = 10


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError, Boto3Error) as error:
        raise StoreUnreachable(errno.EIO, f"S3: {error}") from error


class BucketStorage(S3Storage):
    def __init__(self, **options: Any) -> None:
        client = Config(
            connect_timeout=3,
            read_timeout=30,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Not every S3 server knows the newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        super().__init__(client_config=client, max_memory_size=_LARGEST_IN_MEMORY, **options)

    def prepare(self) -> None:
        self._reach()
        # The processes that are forked next must not share this connection.
        self.connection.meta.client.close()

    def state(self) -> str:
        try:
            self._reach()
        except StoreUnreachable:
            return "down"
        return "ok"

    def names(self) -> Iterator[str]:
        prefix = self._normalize_name("")
        with _as_os_error():
            for stored in self.bucket.objects.filter(Prefix=prefix):
                if not stored.key.endswith("/"):
                    yield stored.key.removeprefix(prefix)

    @_as_os_error()
    def delete_all(self, names: Iterable[str]) -> None:
        # One request for many keys needs a checksum that not every S3 server knows.
        delete, bucket = self.connection.meta.client.delete_object, self.bucket.name
        with ThreadPoolExecutor(_DELETIONS_AT_ONCE) as pool:
            list(pool.map(lambda name: delete(Bucket=bucket, Key=self._normalize_name(name)), names))

    @_as_os_error()
    def _reach(self) -> None:
        self.connection.meta.client.head_bucket(Bucket=self.bucket.name)

    @_as_os_error()
    def _open(self, name: str, mode: str = "rb") -> File:
        file = super()._open(name, mode)
        # The download would otherwise begin, and fail, wherever the file is first read.
        file.seek(0)
        return file

    _save = _as_os_error()(S3Storage._save)
    exists = _as_os_error()(S3Storage.exists)
    delete = _as_os_error()(S3Storage.delete)
    get_modified_time = _as_os_error()(S3Storage.get_modified_time)
    size = _as_os_error()(S3Storage.size)
