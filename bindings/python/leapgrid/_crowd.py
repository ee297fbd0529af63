"""Many units that move a tick at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import point, point_array, points, set_field, shaped
from ._errors import Status
from ._grid import Grid
from ._search import Search
from ._values import STEP, UNIT, Tick, UnitState


class Crowd(_native.Handle):
    """Moves units so that none collide, and keeps their ways between ticks. It holds no grid."""

    def __init__(self) -> None:
        _native.lg_crowd_new(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Crowd cannot be pickled")

    def step(
        self,
        grids: Grid | Sequence[Grid],
        at: ArrayLike,
        goals: ArrayLike,
        *,
        ids: ArrayLike | None = None,
        grid: ArrayLike = 0,
        states: ArrayLike = UnitState.MOVING,
        search: Search | None = None,
    ) -> Tick:
        """One tick for the units that stand on `at`. Their next places are `.steps["at"]`.

        goals, grid (an index into grids) and states are one value, or one a unit. The crowd knows
        a unit by its id, by default its index, so give ids if units come and go.

        A step's flags may have STEP_ARRIVED and STEP_CUT_OFF. When the effort of the search runs
        out the tick is partial, but whole and safe.
        """
        places = point_array(points(at, "at"))
        units = np.zeros(len(places), UNIT)
        units["at"] = places
        units["goal"] = _one_or_each_square(goals, len(units))
        units["id"] = (
            np.arange(len(units)) if ids is None else shaped(ids, np.uint64, units.shape, "ids")
        )
        set_field(units, "grid", grid, "grid")
        set_field(units, "flags", states, "states")
        all_grids = (grids,) if isinstance(grids, Grid) else tuple(grids)
        status, steps = _native.lg_crowd_step(
            self, all_grids, search, units.tobytes(), len(units) * STEP.itemsize
        )
        return Tick(np.frombuffer(steps, STEP), status == Status.PARTIAL)


def _one_or_each_square(goals: ArrayLike, count: int) -> NDArray[np.int32]:
    if np.shape(goals) == (2,):
        return point_array(point(goals, "goals"))
    squares = point_array(points(goals, "goals"))
    if len(squares) != count:
        raise ValueError(f"there are {count} units but {len(squares)} goals")
    return squares
