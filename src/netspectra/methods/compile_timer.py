"""Measure the time that numba spends compiling kernels or loading them from its cache."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import event


class CompileTimer(event.Listener):
    """Wall and CPU seconds during which a thread holds or waits for numba's compiler lock."""

    def __init__(self) -> None:
        self.seconds = self.cpu_seconds = 0.0
        self._depth, self._lock = 0, threading.Lock()

    def on_start(self, event: event.Event) -> None:
        with self._lock:
            if not self._depth:  # compiling a kernel compiles its callees, in nested events
                self._start = time.perf_counter(), time.process_time()
            self._depth += 1

    def on_end(self, event: event.Event) -> None:
        with self._lock:
            self._depth -= 1
            if not self._depth:
                self.seconds += time.perf_counter() - self._start[0]
                self.cpu_seconds += time.process_time() - self._start[1]


@contextmanager
def measure_compilation() -> Iterator[CompileTimer]:
    """Yield a timer that accumulates the compilation time of the block."""
    timer = CompileTimer()
    with event.install_listener("numba:compiler_lock", timer):
        yield timer
