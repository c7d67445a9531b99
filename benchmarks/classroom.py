"""A class on one JupyterHub: all log in, run a lesson and move a slider, at the same time.

It needs root, and WORKBOOK_HUB naming the environment of docs/serving.md. It makes a Unix
account for each student, and removes them afterwards.
"""

import argparse
import os
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from benchmarks.measure import duration, print_table
from helpers.paths import NOTEBOOKS
from tools.hub import Student, accounts, hub

MOVES = 20


def timed(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def enter(student: Student) -> None:
    if not student.log_in():
        raise RuntimeError(f"{student.account.name} could not log in.")
    student.start_server()


def run_all(student: Student, lesson: str) -> None:
    student.open(lesson)
    for cell in student.notebook(lesson)["cells"]:
        if cell["cell_type"] == "code":
            student.run(cell["source"])


def slide(student: Student, pause: float) -> list[float]:
    """Move the lesson's first α slider to and fro, waiting about `pause` seconds between moves."""
    slider, state = next(
        (name, state)
        for name, state in student.widgets.items()
        if state.get("description") == "α" and state.get("continuous_update")
    )
    chance, delays = random.Random(student.account.home.name), []
    for move in range(MOVES):
        time.sleep(chance.uniform(0, 2 * pause))
        delays.append(timed(partial(student.move, slider, state["index"] - 1 + move % 2)))
    return delays


def megabytes(student: Student) -> float:
    """The student's processes, with memory that is shared divided among its users (PSS)."""
    mine = [
        p for p in psutil.process_iter(["username"]) if p.info["username"] == student.account.name
    ]
    return sum(process.memory_full_info().pss for process in mine) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lesson", type=int, default=1, help="one with a quick α slider")
    chosen = parser.parse_args()
    lesson = next(NOTEBOOKS.glob(f"{chosen.lesson:02}_*.ipynb")).name
    with (
        accounts(chosen.students) as made,
        hub(Path(os.environ["WORKBOOK_HUB"]), made) as url,
        ThreadPoolExecutor(chosen.students) as pool,
    ):
        students = [Student(url, account) for account in made]
        delays = {
            "Log in and start": list(pool.map(lambda s: timed(partial(enter, s)), students)),
            "Run All": list(pool.map(lambda s: timed(partial(run_all, s, lesson)), students)),
        }
        for name, pause in [("Slider, one move a second each", 1), ("Slider, all dragging", 0)]:
            runs = pool.map(partial(slide, pause=pause), students)
            delays[name] = [delay for run in runs for delay in run]
        memory = [megabytes(student) for student in students]
    rows = [[name, duration(statistics.median(d)), duration(max(d))] for name, d in delays.items()]
    rows.append(
        ["Memory for each student", f"{statistics.median(memory):.0f} MB", f"{max(memory):.0f} MB"]
    )
    print_table([f"{chosen.students} students, lesson {chosen.lesson}", "Median", "Worst"], rows)


if __name__ == "__main__":
    main()
