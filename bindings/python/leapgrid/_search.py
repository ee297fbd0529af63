"""Settings, marks and scratch memory for queries."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._convert import integer, points, records, set_field
from ._values import MARK, Mark, Overspend

Progress = Callable[[int, int], object]

if hasattr(os, "register_at_fork"):
    # The thread that forks is the child's main thread, which hears Ctrl-C.
    os.register_at_fork(after_in_child=_native.after_fork)


class Search(_native.Handle):
    """One thread's settings, marks and scratch memory, for use with any grid."""

    _progress: Progress | None = None  # The C extension reads it as a query begins.

    def __init__(
        self,
        *,
        seed: int = 0,
        effort: int = 0,
        blockers: ArrayLike = (),
        progress: Progress | None = None,
    ) -> None:
        _native.lg_search_new(self)
        self.set_seed(seed)
        self.set_effort(effort)
        self.set_blockers(blockers)
        self.set_progress(progress)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Search cannot be pickled")

    def set_seed(self, seed: int) -> None:
        """Varies tours and routes."""
        _native.lg_search_set_seed(self, integer(seed, np.uint64, "seed"))

    def set_effort(self, units: int) -> None:
        """Limits the work of a query; 0 is the default."""
        _native.lg_search_set_effort(self, integer(units, np.uint64, "effort"))

    def set_blockers(self, squares: ArrayLike) -> None:
        """Replaces the squares, such as other units, that no move may land on."""
        _native.lg_search_set_blockers(self, points(squares, "blockers"))

    def set_marks(
        self, squares: ArrayLike, flags: ArrayLike = Mark.NONE, *, toll: ArrayLike = 0
    ) -> None:
        """Replaces all marks. flags and the toll for landing are one value, or one a square."""
        _native.lg_search_set_marks(self, _marks(squares, flags, toll))

    def update_marks(
        self, squares: ArrayLike, flags: ArrayLike = Mark.NONE, *, toll: ArrayLike = 0
    ) -> None:
        """Replaces the marks of these squares alone. No flags and no toll clears them."""
        _native.lg_search_update_marks(self, _marks(squares, flags, toll))

    def set_movement_points(
        self, per_turn: int, left: int | None = None, rule: Overspend = Overspend.NEVER
    ) -> None:
        """Makes paths and ranges count turns of per_turn points; 0 is the default, no turns.

        left is what the first turn has, by default per_turn. A cost is then the points gone by,
        spent or lost, and STEP_NEW_TURN flags the steps that begin a turn.
        """
        whole = integer(per_turn, np.uint32, "per_turn")
        first = whole if left is None else integer(left, np.uint32, "left")
        _native.lg_search_set_movement_points(self, whole, first, Overspend(rule))

    def set_progress(self, progress: Progress | None) -> None:
        """Has progress(spent, allowed) called during long queries.

        A true result cancels the query. So does an exception, which the query then raises.
        """
        _native.lg_search_set_progress(self)  # Refuses a search that is closed or in use.
        self._progress = progress

    @property
    def message(self) -> str:
        """Why the last query had no complete, proved answer; "" if it had."""
        return self._last_query()[0]

    @property
    def spent(self) -> int:
        """The effort that the last query spent, so that several can share a frame's budget."""
        return self._last_query()[1]


def _marks(squares: ArrayLike, flags: ArrayLike, toll: ArrayLike) -> bytes:
    marks = records(MARK, squares, "squares")
    set_field(marks, "flags", flags, "flags")
    set_field(marks, "toll", toll, "toll")
    return marks.tobytes()
