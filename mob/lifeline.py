"""Ending forked processes with their parent, however it ends. Orphans would keep its port and its queues."""

import os
import threading


class Lifeline:
    """Make it in the parent, before forking."""

    def __init__(self) -> None:
        self._child_end, self._parent_end = os.pipe()

    def hold(self) -> None:
        """Call it in the child."""
        os.close(self._parent_end)
        threading.Thread(target=self._exit_once_cut, name="lifeline", daemon=True).start()

    def _exit_once_cut(self) -> None:
        os.read(self._child_end, 1)
        os._exit(1)
