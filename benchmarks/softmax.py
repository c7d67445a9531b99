"""`fit_softmax` beside scikit-learn's fastest way to come within 0.05% of the least cost."""

import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import ThreadpoolController

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson
from helpers.memory import peak_megabytes

CLOSE_ENOUGH = 5e-4
LOOSEST, TIGHTEST = 4, 32  # a tolerance is 10 ** (-stop / 4)
LARGEST_CHOLESKY = 1000  # parameters; with thousands, one step outlasts all of newton-cg
POOLS = ThreadpoolController()
sm = lesson("softmax_regression")


@dataclass
class Problem:
    name: str
    X: np.ndarray
    y: np.ndarray
    lam: float
    target: str = "none"

    def cost(self, theta: np.ndarray) -> float:
        scores = self.X @ theta[:, 1:].T + theta[:, 0]
        true = scores[np.arange(len(self.y)), np.unique(self.y, return_inverse=True)[1]]
        return np.mean(logsumexp(scores, axis=1) - true) + self.lam / 2 * np.sum(theta[:, 1:] ** 2)

    def least_cost(self) -> float:
        centred = self.X - self.X.mean(axis=0)
        W, Y = sm.safe_whitening(centred, self.lam), sm.one_hot(self.y)
        lams = sm.penalties(W, self.lam)
        run = sm.descend(centred @ W, Y, lams, np.float64, np.zeros((len(Y), len(lams))), 1e-9, 999)
        assert run.converged
        return run.costs[-1]


class Peer(NamedTuple):
    solver: str
    dtype: str
    threads: int | None = None  # L-BFGS can be faster on one: NumPy's and SciPy's pools compete
    stop: int = 8

    def fit(self, problem: Problem, X: np.ndarray, max_iter: int = 10_000) -> np.ndarray:
        C, tol = 1 / (problem.lam * len(X)), 10 ** (-self.stop / 4)
        model = LogisticRegression(C=C, solver=self.solver, tol=tol, max_iter=max_iter)
        with POOLS.limit(limits=self.threads), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the search cuts slow runs short
            model.fit(X, problem.y)
        return np.column_stack([model.intercept_, model.coef_]).astype(float)

    def __str__(self) -> str:
        threads = ", 1 thread" * (self.threads == 1)
        return f"{self.solver}, {self.dtype}{threads}, tol {10 ** (-self.stop / 4):.1e}"


PEERS = (
    Peer("newton-cg", "float32"),
    Peer("newton-cg", "float64"),
    Peer("lbfgs", "float32", 1),
    Peer("lbfgs", "float32"),
    Peer("newton-cholesky", "float64"),
    Peer("saga", "float32"),
)


def loosest(peer: Peer, problem: Problem, goal: float, budget: float) -> tuple[float, Peer]:
    """The time at the loosest tolerance that reaches the goal; infinite once over the budget."""
    X = problem.X.astype(peer.dtype)

    def attempt(stop: int, max_iter: int) -> tuple[float, bool]:
        started = time.perf_counter()
        theta = peer._replace(stop=stop).fit(problem, X, max_iter)
        return time.perf_counter() - started, problem.cost(theta) <= goal

    # A run is cut short well after it has lost, judging by the price of its first steps.
    steps = 1 if peer.solver in ("saga", "newton-cholesky") else 10
    price = attempt(TIGHTEST, steps)[0] / steps
    max_iter = int(min(10_000, 1.5 * budget / price + steps))
    stop = peer.stop
    seconds, reached = attempt(stop, max_iter)
    while reached and stop > LOOSEST and (looser := attempt(stop - 1, max_iter))[1]:
        stop, seconds = stop - 1, looser[0]
    while not reached and seconds < budget and stop < TIGHTEST:
        stop += 1
        seconds, reached = attempt(stop, max_iter)
    return seconds if reached else np.inf, peer._replace(stop=stop)


def fastest_peer(problem: Problem, goal: float) -> Peer:
    parameters = len(np.unique(problem.y)) * (problem.X.shape[1] + 1)
    best, leader = 60.0, PEERS[0]._replace(stop=14)
    for peer in PEERS:
        if peer.solver != "newton-cholesky" or parameters <= LARGEST_CHOLESKY:
            seconds, found = loosest(peer._replace(stop=leader.stop), problem, goal, best)
            if seconds < best:
                best, leader = seconds, found
    assert best < 60, f"No solver of scikit-learn reached the goal on {problem.name}."
    return leader


def problems() -> Iterator[Problem]:
    scene = data.load_indian_pines()
    pixels, labels = scene.cube.reshape(-1, scene.cube.shape[2]), scene.labels.ravel()
    for m, lam, target in ((15_000, 1e-4, "12×"), (15_000, 1e-2, "8×"), (1200, 1e-3, "4×")):
        train, _ = data.random_split(len(labels), m)
        X = sm.gd.standardise(pixels[train])[0]
        yield Problem(f"Indian Pines, {m:,} pixels", X, labels[train], lam, target)
    digits = load_digits()
    yield Problem("Digits, 1,797 × 64", digits.data / 16, digits.target, 1e-4)
    faces = data.load_faces("orl")
    X = faces.images[::2].reshape(200, -1) / 255
    yield Problem("ORL, 200 × 10,304", X - X.mean(axis=0), faces.people[::2], 1e-2)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100_000, 50))
    y = np.argmax(0.3 * X @ rng.normal(size=(50, 10)) + rng.gumbel(size=(len(X), 10)), axis=1)
    yield Problem("Synthetic, white, 100,000 × 50", X, y, 1e-4)


def measure(problem: Problem) -> list[object]:
    least = problem.least_cost()
    ours = partial(sm.fit_softmax, problem.X, problem.y, problem.lam)
    excess = problem.cost(ours().theta) / least - 1
    assert excess <= CLOSE_ENOUGH, f"fit_softmax stopped {excess:.3%} short on {problem.name}."
    peer = fastest_peer(problem, least * (1 + CLOSE_ENOUGH))
    theirs = partial(peer.fit, problem, problem.X.astype(peer.dtype))
    our_time, their_time = side_by_side(ours, theirs, rounds=2)
    return [
        f"{problem.name}, λ = {problem.lam:g}",
        duration(our_time),
        f"{max(excess, 0):.4%}",
        duration(their_time),
        peer,
        f"{their_time / our_time:.1f}×",
        problem.target,
        f"{peak_megabytes(ours):.0f} / {peak_megabytes(theirs):.0f}",
    ]


def main() -> None:
    header = ["Job", "fit_softmax", "Above the least J", "scikit-learn", "Its best settings"]
    print_table([*header, "Ratio", "Target", "Peak MB, ours / its"], map(measure, problems()))


if __name__ == "__main__":
    main()
