"""A table of 50,000 rows: the time and the memory that `mob capture` takes to cut it (Linux)."""

import sys
import tempfile
from pathlib import Path

from benchmarks.capture_tall import report_capture

ROWS = int(sys.argv[1]) if len(sys.argv) > 1 else 50_000


def main() -> None:
    rows = "".join(f"<tr><td>{row}<td>Pier {row % 97}<td>{row * 7 % 1000} cm<td>west<td>calm" for row in range(ROWS))
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "table.html")
        page.write_text(f'<!doctype html><table border="1">{rows}</table><script>document.title = "table"</script>')
        report_capture(page, most_mebibytes=2048)


if __name__ == "__main__":
    main()
