import time

import numba
import numpy as np

from netspectra.methods.measurement import measure_cost

SLEEP_SECONDS = 0.05


def test_cost_excludes_compilation_and_includes_execution():
    start, cpu_start = time.perf_counter(), time.process_time()
    with measure_cost("cpu", uses_numba=True) as cost:
        inner = numba.njit(lambda values: np.sort(values).sum())
        numba.njit(lambda values: inner(values) + 1)(np.ones(3))
        time.sleep(SLEEP_SECONDS)
    assert SLEEP_SECONDS <= cost["seconds"] < (time.perf_counter() - start) / 2
    assert cost["cpu_seconds"] < (time.process_time() - cpu_start) / 2
