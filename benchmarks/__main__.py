"""Runs every benchmark, or those that are named, and says at the end which failed or were skipped."""

import subprocess
import sys
from pathlib import Path

from benchmarks.reporting import SKIPPED

# The second fetches the segmenter's training pages, and measures nothing.
_NO_BENCHMARKS = {"__main__", "author_pages"}


def all_benchmarks() -> list[str]:
    scripts = sorted(path for path in Path(__file__).parent.glob("*.py") if path.stem not in _NO_BENCHMARKS)
    return [path.stem for path in scripts if "__main__" in path.read_text(encoding="utf-8")]


def run(name: str) -> int:
    print(f"== {name}", flush=True)
    return subprocess.call([sys.executable, "-m", f"benchmarks.{name}"])


def main(names: list[str]) -> int:
    statuses = {name: run(name) for name in names}
    skipped = [name for name, status in statuses.items() if status == SKIPPED]
    failed = [name for name, status in statuses.items() if status not in (0, SKIPPED)]
    print(f"\n{len(statuses) - len(skipped) - len(failed)} of {len(statuses)} ran to their end.")
    for outcome, those in (("Skipped", skipped), ("Failed", failed)):
        if those:
            print(f"{outcome}: {', '.join(those)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or all_benchmarks()))
