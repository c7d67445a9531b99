"""Run a student's function on one case, and note what happened on the way."""

import copy
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from helpers.exercises.cases import Case
from helpers.memory import peak_megabytes


class Attempt:
    """`result` or `error`; whether a number overflowed; the argument that changed, if any."""

    def __init__(self, function: Callable[..., Any], case: Case) -> None:
        self.function, self.case = function, case
        self.args = [np.array(arg) if isinstance(arg, list) else arg for arg in case.args]
        self.result: Any = None
        self.error: Exception | None = None
        self.overflowed = False
        given = copy.deepcopy(self.args)
        try:
            with np.errstate(
                over="call", divide="call", invalid="ignore", call=self._note_overflow
            ):
                self.result = function(*given)
        except Exception as error:
            self.error = error
            self.overflowed |= isinstance(error, OverflowError)
        changed = [
            name
            for name, before, after in zip(self.names(), self.args, given, strict=True)
            if isinstance(before, np.ndarray)
            and not np.array_equal(before, after, before.dtype.kind == "f")
        ]
        self.changed = changed[0] if changed else None

    def _note_overflow(self, kind: str, flag: int) -> None:
        self.overflowed = True

    def names(self) -> list[str]:
        """The student's own names for the arguments."""
        names = list(inspect.signature(self.function).parameters)
        return [names[i] if i < len(names) else f"argument {i + 1}" for i in range(len(self.args))]

    def examples(self) -> int:
        """m: the rows of the first matrix among the arguments, or else of the longest array."""
        arrays = [arg for arg in self.args if isinstance(arg, np.ndarray) and arg.ndim]
        named = [arg for name, arg in zip(self.names(), self.args, strict=True) if name == "X"]
        matrices = named or [array for array in arrays if array.ndim == 2]
        return len(matrices[0]) if matrices else max(map(len, arrays), default=1)

    def broadcasts(self) -> bool:
        """Run again on arrays that watch for an (m, 1) column meeting an (m,) row."""
        seen: list[int] = []

        class Watched(np.ndarray):
            def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
                shapes = {np.shape(each) for each in inputs}
                if method == "__call__" and ufunc.signature is None:
                    columns = [s[0] for s in shapes if s[1:] == (1,) and s[0] > 1]
                    seen.extend(m for m in columns if {(m,), (1, m)} & shapes)
                if "out" in options:
                    options["out"] = tuple(map(np.asarray, options["out"]))
                plain = [np.asarray(each) if isinstance(each, Watched) else each for each in inputs]
                return watch(getattr(ufunc, method)(*plain, **options))

        def watch(value: Any) -> Any:
            return value.view(Watched) if isinstance(value, np.ndarray) else value

        Attempt(lambda *args: self.function(*map(watch, args)), self.case)
        return bool(seen)


def builds_matrix(function: Callable[..., Any], args: Sequence[Any]) -> bool:
    """Whether an attempt needs ten times as much memory as its largest argument holds."""
    megabytes = max(np.asarray(arg).nbytes for arg in args) / 1e6
    return peak_megabytes(lambda: Attempt(function, Case(args))) > 10 * megabytes
