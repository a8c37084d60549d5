"""The searches that are under way, which must end before Python does, and stay out of a fork."""

import atexit
import os
import threading
import time
import weakref
from typing import Any

from . import _native

searches: dict[_native.Search, int] = {}  # and the thread that waits for each
iterators: weakref.WeakSet[Any] = weakref.WeakSet()  # whose searches wait to be asked for more
_exiting_thread = 0


def leave_if_exiting() -> None:
    """Ends a daemon thread quietly, so that it does not search while the process is torn down."""
    if _exiting_thread and _exiting_thread != threading.get_ident():
        raise SystemExit


def _stop_searches() -> None:
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    for search in list(searches):
        search.stop()
    for iterator in list(iterators):
        iterator.close()
    # One that is held up in a callback or a member is not waited for. It can never go on.
    deadline = time.monotonic() + 1
    while searches and time.monotonic() < deadline:
        time.sleep(0.001)


def _abandon_searches() -> None:
    for search, thread in list(searches.items()):
        if thread != threading.get_ident():
            search.abandon()
            del searches[search]


atexit.register(_stop_searches)
os.register_at_fork(after_in_child=_abandon_searches)
