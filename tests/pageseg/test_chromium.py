"""Starting Chromium as a user other than root, inside a user namespace that the test makes for itself."""

import subprocess

import pytest

from pageseg.capture.options import ChromiumMissing
from pageseg.chromium import explain_failed_launch
from pageseg.sources import load_source
from tests.support.command import MOB, mob_environment, run_mob
from tests.support.services import program

pytestmark = pytest.mark.browser


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.html").write_text("<h1>Title</h1>")
    return tmp_path / "page.html"


def capture_inside(namespace, page):
    unshare = [program("unshare"), *namespace]
    if subprocess.call([*unshare, "true"]):
        pytest.skip("this system gives the tests no user namespace")
    environment = mob_environment(page.parent / "data")
    arguments = ("capture", page, "--offline", "--out", page.parent / "out")
    return run_mob(*arguments, environment=environment, command=[*unshare, *MOB])


def test_without_user_namespaces_the_sandbox_is_named_and_never_dropped(page):
    # The kernel makes no further namespace for a user that has no id in the present one.
    refused = capture_inside(["--user"], page)
    assert refused.returncode == 2
    assert all(word in refused.stderr for word in ("sandbox", "user namespaces", "AppArmor", "seccomp"))
    assert "missing" not in refused.stderr
    assert not (page.parent / "out").exists()


def test_with_user_namespaces_the_same_capture_works(page):
    done = capture_inside(["--map-user=1000", "--map-group=1000"], page)
    assert done.returncode == 0, done.stderr
    assert "Title" in (page.parent / "out" / "nodes-texts.csv").read_text()


@pytest.mark.parametrize(
    "complaint",
    [
        "The SUID sandbox helper binary was found, but is not configured correctly.",
        "Failed to move to new namespace: PID namespaces supported, Network namespace supported, but failed",
        "[7:7:FATAL:sandbox/linux/services/credentials.cc:131] Check failed: . : Permission denied (13)",
    ],
)
def test_the_sandbox_fails_in_other_words_too(complaint):
    log = f"BrowserType.launch: Target page, context or browser has been closed\n  - [pid=7][err] {complaint}"
    assert "user namespaces" in explain_failed_launch(log)


def test_another_failure_is_told_in_the_programs_own_words(page, monkeypatch):
    broken = page.with_name("chromium")
    broken.write_text("#!/bin/sh\necho 'libnss3.so: cannot open shared object file' >&2\nexit 127\n")
    broken.chmod(0o755)
    monkeypatch.setenv("MOB_CHROMIUM", str(broken))
    with pytest.raises(ChromiumMissing, match=r"does not start \(libnss3\.so: cannot open shared object file\)"):
        load_source(page)
