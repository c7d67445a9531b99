"""How many digits each way of solving least squares keeps."""

from collections.abc import Mapping, Sequence

import numpy as np

from helpers.plots.style import GREY, RED, SKY, class_style, power_of_ten
from helpers.plots.view import View


class Digits(View):
    """The powers of x as columns, beside each solver's correct digits against κ(X)."""

    def __init__(self, x: np.ndarray, solvers: Sequence[str], degrees: int) -> None:
        super().__init__(2, width_ratios=[1, 1.7])
        columns, kept = self.axes
        columns.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="x", ylabel="power of x")
        columns.set_title("The columns grow alike")
        kept.set(xscale="log", xlim=(1, 1e9), ylim=(-0.7, 17), yticks=range(0, 17, 4))
        kept.set(xlabel="condition number κ(X)", ylabel="correct digits")
        kept.set_title("XᵀX loses digits twice as fast")
        kept.plot([1, 1e9], [16, 7], "--", color=GREY, lw=1.5, label="16 − log₁₀ κ")
        kept.plot([1, 1e8], [16, 0], ":", color=GREY, lw=1.5, label="16 − 2 log₁₀ κ")
        self._powers = [
            self.moving(columns.plot(x, x**power, color=SKY, lw=1.5)[0])
            for power in range(degrees + 1)
        ]
        self._traces = [
            self.line(kept, color=colour, marker=marker, lw=1.5, label=name)
            for name, (colour, marker) in zip(solvers, map(class_style, range(4)), strict=True)
        ]
        kept.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def show(self, results: Sequence[tuple[float, Sequence[float]]]) -> None:
        """`results` holds κ and each solver's digits, for the degrees from 1 up."""
        kappas, digits = zip(*results, strict=True)
        for power, line in enumerate(self._powers):
            line.set(visible=power <= len(results), color=RED if power == len(results) else SKY)
        for line, trace in zip(self._traces, np.transpose(digits), strict=True):
            line.set_data(kappas, trace)
        lost, kappa = np.log10(kappas[-1]), power_of_ten(float(f"{kappas[-1]:.2g}"))
        self.say(
            f"κ(X) = {kappa}. The rule of thumb leaves about {16 - lost:.0f} digits for QR, "
            f"and {max(16 - 2 * lost, 0):.0f} for the ways that form XᵀX."
        )


def bars(digits: Mapping[str, float], problem: str) -> View:
    """Each solver's correct digits on one problem."""
    view = View(width=8, height=2.6)
    (ax,) = view.axes
    colours = [class_style(i)[0] for i in range(len(digits))]
    drawn = ax.barh(list(digits), list(digits.values()), color=colours)
    ax.bar_label(drawn, fmt="{:z.1f}", padding=4)
    ax.set(xlim=(0, 15), xlabel="correct digits in the worst parameter")
    ax.set_title(f"On {problem}, {max(digits, key=digits.__getitem__)} keeps the most")
    ax.invert_yaxis()
    return view
