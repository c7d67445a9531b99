"""Probabilities for two classes: a threshold and its mistakes, and overfitting."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from helpers.plots.style import GREEN, GREY, INK, PALE, PURPLE, RED, SMALL, class_style
from helpers.plots.view import View
from helpers.scores import Scores, score

Names = tuple[str, str]  # the negative class, then the positive one
EDGES = np.linspace(0, 1, 21)


class Trial(NamedTuple):
    """One fit, judged on its training examples and on others."""

    train_loss: float
    other_loss: float
    p: np.ndarray  # the probabilities for the other examples
    theta: np.ndarray


def _counts(p: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
    return [np.histogram(p[truth == label], EDGES)[0] for label in (False, True)]


class _Histograms:
    """How many examples get each probability: the negative class above, the positive one below."""

    def __init__(self, ax: Axes, truth: np.ndarray, names: Names, top: float) -> None:
        self._truth = truth
        self.bars = [ax.fill([], [], color=class_style(i)[0], lw=0)[0] for i in (0, 1)]
        for name, side in zip(names, (1, -1), strict=True):
            ax.text(0.97, side * 0.9 * top, f"was {name}", ha="right", va="center", size=SMALL)
        ax.set(xlim=(-0.02, 1.02), ylim=(-top, top), xticks=[0, 0.5, 1], ylabel="count")
        ax.set_xlabel(f"probability of {names[1]}")
        ax.locator_params("y", integer=True, nbins=6)
        ax.yaxis.set_major_formatter(lambda count, _: f"{abs(count):g}")

    def show(self, p: np.ndarray) -> None:
        for bars, counts, side in zip(self.bars, _counts(p, self._truth), (1, -1), strict=True):
            heights = side * np.pad(np.repeat(counts, 2), 1)
            bars.set_xy(np.column_stack([np.repeat(EDGES, 2), heights]))


class Threshold(View):
    """The forecasts cut by a threshold, the confusion matrix, and the place on the ROC curve."""

    def __init__(
        self,
        truth: np.ndarray,
        p: np.ndarray,
        names: Names,
        rival: tuple[str, np.ndarray] | None = None,
    ) -> None:
        """`p` is the probability of the positive class. `rival` names another method's guesses."""
        super().__init__(3, height=3.2, width_ratios=[1.35, 1, 1])
        spread, matrix, roc = self.axes
        short = (_short(names[0]), _short(names[1]))
        _Histograms(spread, truth, short, 1.3 * np.max(_counts(p, truth))).show(p)
        spread.set_title("The forecasts")
        self._cut = self.line(spread, "--", color=INK, lw=2)
        matrix.imshow([[0, 1], [1, 0]], cmap="Reds", vmin=0, vmax=5, aspect="auto")
        matrix.set_xticks([0, 1], short)
        matrix.set_yticks([0, 1], short, rotation=90, va="center")
        matrix.set(xlabel="forecast", ylabel="truth", title="Confusion matrix")
        self._cells = []
        for i, outcome in enumerate(("right", "false alarm", "miss", "caught")):
            row, column = divmod(i, 2)
            matrix.text(column, row + 0.3, outcome, ha="center", size=SMALL)
            self._cells.append(
                self.moving(matrix.text(column, row + 0.05, "", ha="center", size=20))
            )
        roc.plot([0, 1], [0, 1], color=PALE, lw=1.5)
        roc.plot(*_roc_curve(p, truth), color=GREY)
        if rival:
            rates = _rates(score(truth, rival[1]))
            roc.plot(*rates, "s", color=GREEN, ms=8, label=rival[0])
            roc.legend(loc="lower right", handletextpad=0.2, frameon=False, borderaxespad=0)
        roc.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        roc.set(xlabel="false alarm rate", ylabel="recall", title="ROC curve")
        self._here = self.line(roc, "o", color=RED, ms=10, mec=INK)

    def show(self, tau: float, scores: Scores) -> None:
        confusion = _two_by_two(scores)
        self._cut.set_data([tau, tau], self.axes[0].get_ylim())
        for cell, count in zip(self._cells, confusion.flat, strict=True):
            cell.set_text(f"{count:,}")
        alarms, recall = _rates(scores)
        self._here.set_data([alarms], [recall])
        negative, positive = confusion.sum(axis=1)
        self.say(
            f"Accuracy {scores.oa:.1%}. "
            + f"Recall {recall:.0%}: {confusion[1, 1]:,} of {positive:,} caught. " * bool(positive)
            + f"False alarm rate {alarms:.0%}: {confusion[0, 1]:,} of {negative:,}."
            * bool(negative)
        )


def _short(name: str) -> str:
    return name if len(name) <= 11 else f"{name[:5]}…{name[-5:]}"


def _two_by_two(scores: Scores) -> np.ndarray:
    """The confusion matrix, even where one class neither occurs nor is forecast."""
    confusion, present = np.zeros((2, 2), int), scores.classes.astype(int)
    confusion[np.ix_(present, present)] = scores.confusion
    return confusion


def _rates(scores: Scores) -> np.ndarray:
    """The false alarm rate and the recall."""
    confusion = _two_by_two(scores)
    return confusion[:, 1] / confusion.sum(axis=1).clip(1)


def _roc_curve(p: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
    """The same two rates, at every threshold."""
    thresholds = np.append(-1, np.unique(p))
    groups = [np.sort(p[truth == label]) for label in (False, True)]
    return [1 - np.searchsorted(own, thresholds, "right") / max(len(own), 1) for own in groups]


def report(truth: np.ndarray, p: np.ndarray, names: Names) -> View:
    """Test results at the threshold 0.5, beside the share of the commoner class."""
    if not len(truth):
        raise ValueError("No example is left to test on. Each class needs at least two rows.")
    view = Threshold(truth, p, names)
    view.show(0.5, score(truth, p > 0.5))
    share = max(truth.mean(), 1 - truth.mean())
    view.say(f"{view.caption} Always saying the commoner class gives {share:.1%}.")
    return view


class Overfitting(View):
    """Both losses against λ, the weights against the days ago, and the validation forecasts."""

    def __init__(
        self, trials: Mapping[tuple[int, float], Trial], truth: np.ndarray, names: Names
    ) -> None:
        """`trials` holds a fit for each (days, λ), and `truth` the validation examples' classes."""
        super().__init__(3, height=3.2, width_ratios=[1.25, 1, 1])
        losses, weights, spread = self.axes
        self._trials, self._truth = trials, truth
        self._lams = sorted({lam for _, lam in trials})
        every = np.array([trial[:2] for trial in trials.values()])
        ticks = [0, *range(3, len(self._lams), 2)]
        losses.set_xticks(ticks, [f"{self._lams[i]:g}" for i in ticks])
        losses.set(
            xlim=(-0.5, len(self._lams) - 0.5), ylim=(every.min() - 0.03, every.max() + 0.05)
        )
        losses.set(xlabel="penalty λ", ylabel="log loss", title="Lower is better")
        losses.axhline(np.log(2), color=GREY, ls=":", lw=1.5)
        looks = (("training", "--", GREEN), ("validation", "-", PURPLE))
        self._curves = [self.line(losses, form, color=c, label=name) for name, form, c in looks]
        self._here = self.line(losses, "o", color=RED, ms=9, mec=INK)
        losses.legend(loc="lower right")
        reach = 1.1 * max(np.abs(trial.theta[1:]).max() for trial in trials.values())
        weights.set(xlim=(-1, max(trials)[0]), ylim=(-reach, reach), title="The weights")
        weights.set(xlabel="days ago", ylabel="weight")
        weights.axhline(0, color=PALE, lw=1.5)
        self._weights = self.line(weights, "o", color=INK, ms=3.5)
        self._histograms = _Histograms(spread, truth, names, top=len(truth) / 6)
        for bars in self._histograms.bars:
            self.moving(bars)
        spread.set_title("Validation forecasts")

    def show(self, days: int, lam: float, trial: Trial) -> None:
        both = np.array([self._trials[days, each][:2] for each in self._lams]).T
        for curve, values in zip(self._curves, both, strict=True):
            curve.set_data(np.arange(len(values)), values)
        self._here.set_data([self._lams.index(lam)] * 2, [trial.train_loss, trial.other_loss])
        w = trial.theta[1:]
        self._weights.set_data(np.arange(len(w)) * days // len(w), w)
        self._histograms.show(trial.p)
        self.say(
            f"{len(w)} weights. Training loss {trial.train_loss:.3f}, validation loss "
            f"{trial.other_loss:.3f}, "
            f"validation accuracy {score(self._truth, trial.p > 0.5).oa:.1%}."
            + " That loss is worse than always saying p = 0.5, the dotted line."
            * bool(trial.other_loss > np.log(2))
        )
