"""Flow fields that are mended after a change."""

from __future__ import annotations

from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import POINT_FIELDS, goals_of, integer, points
from ._grid import Grid
from ._search import Search
from ._values import FIELD_NO_WAY, FIELD_OUTWARD, STEP


class KeptFlow(_native.Handle):
    """A flow field that is mended after a change, rather than found again. It holds no grid."""

    def __init__(self) -> None:
        _native.lg_flow_new(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a KeptFlow cannot be pickled")

    def update(
        self,
        grid: Grid,
        goals: ArrayLike,
        *,
        costs: ArrayLike = 0,
        max_cost: int = FIELD_NO_WAY,
        outward: bool = False,
        search: Search | None = None,
    ) -> None:
        """Brings it up to date with what `Grid.flow` would give, in time for what has changed.

        After GaveUpError or Ctrl-C it answers as before, and the next update carries on.
        """
        options = integer(max_cost, np.uint32, "max_cost"), FIELD_OUTWARD if outward else 0
        _native.lg_flow_update(self, grid, search, goals_of(goals, costs), *options)

    def next(self, squares: ArrayLike) -> NDArray[np.void]:
        """For each of the squares, of dtype STEP: where to go next, and its own cost to the goal.

        With no way, that is the square itself and NO_WAY.
        """
        at = points(squares, "squares")
        size = len(at) // POINT_FIELDS.size * STEP.itemsize
        return np.frombuffer(_native.lg_flow_next(self, at, size)[1], STEP)
