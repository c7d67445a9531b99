"""How an exercise is described to the checker: small worked cases, never a solution."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

# The usual slips, in the same words in every lesson.
SIGN = "The sign is flipped. Check the order of each subtraction."
SUM = "You summed over the examples where a mean is needed. Divide by m."
EXTRA_MEAN = "Your result is m times too small. You took a mean for a sum, or divided by m twice."
DOUBLE = "Your result is twice the right one. A factor of two is off: look for a lost ½."
HALF = "Your result is half the right one. A factor of two is off: look for a lost 2 or an extra ½."
INTERCEPT = "The intercept is penalised. Leave θ₀ out of the penalty."
BROADCAST = (
    "A column of shape (m, 1) was broadcast against a row of shape (m,), which makes an m × m "
    "table. Keep both flat, with shape (m,)."
)
OVERFLOW = (
    "A number became infinite: exp met a large number, or you took log(0), or divided by 0. "
    "Rewrite the formula so that this cannot happen."
)
UNDEFINED = "Your result is nan, “not a number”. Look for 0/0, or a root or log of a negative."
POWER = "In Python a power is `a ** 2`. The sign `^` means something else."
FIRST_ONLY = "Only the first example counted. Is `return` inside the loop? Indent it less."
MATRIX = "The numbers are right, but you built a large square matrix on the way."
IN_PLACE = (
    "Your function changed its argument `{0}` in place, so the caller's data is damaged. "
    "Write `a = a - b` rather than `a -= b`, or start with `{0} = {0}.copy()`."
)
NOTHING = "Your function returned nothing. End it with `return`: printing is not enough."


@dataclass(frozen=True)
class Case:
    """One call of the student's function. A list among `args` is passed as an array.

    `expected` is the right result, and `slips` maps a diagnosis to the result that its slip
    gives here. `judge(result)` returns a complaint or None; it serves where several results are
    right, or where a property says more than a number.
    """

    args: Sequence[Any]
    expected: Any = None
    slips: Mapping[str, Any] = field(default_factory=dict)
    judge: Callable[[Any], str | None] | None = None


@dataclass(frozen=True)
class Exercise:
    """`returns` names the parts of a result that is a tuple, such as ("J", "gradient").

    `without_matrices` holds calls with a long, thin array, on which the function must build no
    large square one.
    """

    cases: Sequence[Case]
    returns: Sequence[str] = ()
    tolerance: float = 1e-5
    without_matrices: Sequence[Sequence[Any]] = ()
