"""Spreading work over the cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

MOST_WORKERS = 61
"""Windows allows a pool no more."""

T = TypeVar("T")
U = TypeVar("U")


def follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, however that comes about."""
    from multiprocessing import parent_process
    from threading import Thread

    def follow() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


def spread(work: Callable[[T], U], tasks: Sequence[T], workers: int | None) -> Iterator[U]:
    """Each task's result, in order."""
    workers = min(workers or os.cpu_count() or 1, len(tasks), MOST_WORKERS)
    if workers == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ProcessPoolExecutor  # only a campaign pays for the import

    pool = ProcessPoolExecutor(workers, initializer=follow_parent)
    try:
        for start in range(0, len(tasks), 50 * workers):
            yield from pool.map(work, tasks[start : start + 50 * workers])
    finally:
        pool.shutdown(cancel_futures=True)
