"""Let a long loop in a cell move the progress bar of whichever panel is running it."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
report: ContextVar[Callable[[float], None] | None] = ContextVar("report", default=None)


def progress(items: Collection[T]) -> Iterator[T]:
    """Loop over `items`. Inside a slow panel, its bar follows the loop."""
    tell = report.get()
    for done, item in enumerate(items):
        if tell:
            tell(done / len(items))
        yield item
