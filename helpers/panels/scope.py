"""What a panel's callback sees: the data as it was, and the functions as they are now."""

import copy
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np


class Scope:
    """Freezes the notebook's variables for one callback, when its panel is made."""

    def __init__(self, callback: Callable[..., Any]) -> None:
        self._callback = callback
        self._notebook: dict[str, Any] = getattr(callback, "__globals__", {})
        self._frozen = dict(self._notebook)
        for name in self._names_read_by(callback, set()):
            value = self._frozen[name]
            if isinstance(value, np.ndarray | list | dict) or hasattr(value, "iloc"):
                self._frozen[name] = copy.copy(value)  # safe from a later `X -= mean` too

    def callback(self) -> Callable[..., Any]:
        """The callback, with each function that it calls by name in its latest definition."""
        now = dict(self._notebook)
        names = now | self._frozen
        for name, value in now.items():
            # `def f` and `class f` are definitions. A closure, like one data set's cost, is data.
            if callable(value) and getattr(value, "__qualname__", None) == name:
                names[name] = value
        for name, value in names.items():
            names[name] = self._rebound(value, names)
        return self._rebound(self._callback, names)

    def _is_from_notebook(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self._notebook

    def _rebound(self, value: Any, names: dict[str, Any]) -> Any:
        if not self._is_from_notebook(value):
            return value
        twin = FunctionType(
            value.__code__, names, value.__name__, value.__defaults__, value.__closure__
        )
        twin.__kwdefaults__, twin.__dict__ = value.__kwdefaults__, value.__dict__
        return twin

    def _names_read_by(self, function: Any, found: set[str]) -> set[str]:
        if self._is_from_notebook(function):
            for name in _names_in(function.__code__):
                if name in self._frozen and name not in found:
                    found.add(name)
                    self._names_read_by(self._frozen[name], found)
        return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
