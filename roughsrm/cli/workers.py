"""Processes for --jobs, which Ctrl-C stops at once."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from roughsrm.errors import RoughSrmError


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    if jobs < 1:
        raise RoughSrmError(f"--jobs is a whole number of 1 or more, not {jobs}")
    if jobs == 1:
        yield None
        return
    # Ctrl-C reaches the workers too. They ignore it, so that only this process reports it.
    ignore = signal.SIGINT, signal.SIG_IGN
    jobs = min(jobs, max(2, os.cpu_count() or 1))
    with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore) as pool:
        try:
            pool.submit(int).result()  # start them now, before a progress bar has a thread
            yield pool
        except BrokenExecutor:
            raise RoughSrmError("a worker was killed, perhaps for memory; lower --jobs") from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
