import socket
import time

from pageseg.fetch.watchdog import Watchdog


def test_only_a_connection_that_is_still_watched_is_hung_up():
    watchdog, (done, done_peer), (stuck, stuck_peer) = Watchdog(), socket.socketpair(), socket.socketpair()
    with done, done_peer, stuck, stuck_peer:
        stuck.settimeout(60)
        # The timer is first set far off, then earlier, and must set itself again for the last deadline.
        with watchdog.watching(done, time.monotonic() + 600):
            pass
        with watchdog.watching(stuck_peer, time.monotonic() + 0.02):
            pass
        with watchdog.watching(stuck, time.monotonic() + 0.05):
            assert stuck.recv(1) == b""
        done_peer.sendall(b"x")
        assert done.recv(1) == b"x"
