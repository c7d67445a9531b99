"""Time jobs side by side, and print the results as Markdown."""

import time
from collections.abc import Callable, Iterable, Sequence

Job = Callable[[], object]


def side_by_side(*jobs: Job, seconds: float = 2, rounds: int = 3) -> list[float]:
    """Each job's best time. The jobs take turns, for `rounds` at least and about `seconds`."""
    best, done, deadline = [float("inf")] * len(jobs), 0, time.perf_counter() + seconds
    while done < rounds or time.perf_counter() < deadline:
        for i, job in enumerate(jobs):
            # Idle BLAS and OpenMP threads spin for a moment, and would slow the next job down.
            time.sleep(0.15)
            until = time.perf_counter() + 0.05
            while (start := time.perf_counter()) < until:
                job()
                best[i] = min(best[i], time.perf_counter() - start)
        done += 1
    return best


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(row) + " |")
    for cells in rows:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
