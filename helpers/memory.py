"""How much memory a job takes, for the checker, the tests and the benchmarks."""

import tracemalloc
from collections.abc import Callable


def peak_megabytes(job: Callable[[], object]) -> float:
    """The most that Python and NumPy held at once during the job. A C library's own is not seen."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
