"""The file store, and what rows name in it."""

from repository.file_collector import collect_files
from repository.file_names import all_names
from repository.file_notices import HOLD, let_go
from repository.files import file_store, source_of
from repository.stray_files import strays_among


def named_files():
    return set(all_names())


def stored_files():
    """A thumbnail or sketch counts as the file that it was drawn from, so one that outlives that file shows."""
    return set(map(source_of, file_store().names()))


def collect_noticed_files():
    """What the collector does in time, with no search for strays."""
    return collect_files(ahead=HOLD)


def collect_all_files():
    """With those that earlier tests left."""
    let_go({source for source, _ in strays_among(file_store().names(), named_files())})
    collect_noticed_files()
