"""Solvers against the clock: a stopwatch for cost functions, and its two pictures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

import numpy as np

from helpers.plots.descent import Cost
from helpers.plots.style import BLUE, SMALL, class_style
from helpers.plots.view import View


class _GoalReached(Exception):
    pass


class Race:
    """`lanes` holds (seconds, J) for each call of a cost. A lane ends once J is down to `goal`."""

    def __init__(self) -> None:
        self.lanes: dict[str, list[tuple[float, float]]] = {}
        self.goal = -np.inf
        self._latest = ""

    @contextmanager
    def lane(self, name: str) -> Iterator[Callable[[Cost], Cost]]:
        """Start the clock, and give a function that wraps a cost so that its calls are noted."""
        calls = self.lanes[name] = []
        self._latest, started = name, perf_counter()

        def watch(cost: Cost) -> Cost:
            def watched(theta: np.ndarray) -> tuple[float, np.ndarray]:
                J, gradient = cost(theta)
                calls.append((perf_counter() - started, J))
                if self.goal >= J:
                    raise _GoalReached
                return J, gradient

            return watched

        with suppress(_GoalReached):
            yield watch

    def seconds(self, name: str) -> float:
        return self.lanes[name][-1][0]

    def report(self) -> str:
        """The time of the lane that ran last, and its gain over the lane above it."""
        names, seconds = list(self.lanes), self.seconds(self._latest)
        words, place = f"{self._latest}: {seconds:.2f} s", names.index(self._latest)
        if place == 0:
            return words
        return f"{words}, {self.seconds(names[place - 1]) / seconds:.1f}× as fast as before"


def curves(race: Race) -> View:
    """How far each solver is above the least cost that any of them found, against time."""
    view = View()
    (ax,) = view.axes
    least = min(J for calls in race.lanes.values() for _, J in calls)
    arrivals = {}
    for i, (name, calls) in enumerate(race.lanes.items()):
        seconds, costs = np.array(calls).T
        excess = (np.minimum.accumulate(costs) - least).clip(1e-16)
        colour, marker = class_style(i)
        shown = np.count_nonzero(excess > 1e-9) + 1
        ax.plot(
            seconds[:shown], excess[:shown], color=colour, marker=marker if shown < 40 else "",
            label=f"{name}: {min(shown, len(calls)):,} gradients",
        )  # fmt: skip
        if excess[-1] < 1e-6:
            arrivals[name] = seconds[np.argmax(excess < 1e-6)]
    ax.set(xscale="log", yscale="log", ylim=(1e-9, 10), xlabel="seconds")
    ax.set(ylabel="J above its least")
    order = ", then ".join(sorted(arrivals, key=arrivals.__getitem__))
    ax.set_title(f"First to come within 10⁻⁶ of the least cost: {order}")
    ax.legend(loc="lower left")
    return view


def bars(race: Race) -> View:
    """The time of each lane, and how many gradients it took."""
    view = View(height=3.2)
    (ax,) = view.axes
    seconds = [race.seconds(name) for name in race.lanes]
    notes = [
        f"{time:.2f} s, {len(calls):,} gradients"
        for time, calls in zip(seconds, race.lanes.values(), strict=True)
    ]
    ax.bar_label(ax.barh(list(race.lanes), seconds, color=BLUE), notes, padding=6, size=SMALL)
    ax.invert_yaxis()
    ax.set(xlim=(0, 1.35 * max(seconds)), xlabel="seconds to reach the same cost")
    ax.set_title(f"Together, the ideas make it {seconds[0] / seconds[-1]:.0f} times as fast")
    return view
