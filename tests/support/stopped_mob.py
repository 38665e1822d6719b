"""`mob`, which signals itself before a given call: `python -m tests.support.stopped_mob KILL TARGET CALL ARGUMENTS`."""

import os
import pkgutil
import signal
import sys
from itertools import count
from unittest.mock import patch

from mob.cli import main

if __name__ == "__main__":
    name, target, fatal, *arguments = sys.argv[1:]
    original, calls = pkgutil.resolve_name(target), count(1)

    def counted(*given, **named):
        if next(calls) == int(fatal):
            os.kill(os.getpid(), signal.Signals[f"SIG{name}"])
        return original(*given, **named)

    with patch(target, counted), patch("pageseg.mining.site_templates.page_store._MOST_UNSAVED_STEPS", 4):
        main(arguments)
