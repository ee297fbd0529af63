"""Settings and scratch memory for queries."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._convert import integer, points
from ._errors import Status, check
from ._handle import Handle
from ._native import lib

Progress = Callable[[int, int], object]


class Search(Handle):
    """One thread's settings and scratch memory. Passing one to each query makes them faster."""

    def __init__(
        self,
        *,
        seed: int = 0,
        effort: int = 0,
        blockers: ArrayLike = (),
        progress: Progress | None = None,
    ) -> None:
        self._open(lib.lg_search_new, lib.lg_search_free)
        self._raised: list[BaseException] = []
        self._message = ""
        self.set_seed(seed)
        self.set_effort(effort)
        self.set_blockers(blockers)
        self.set_progress(progress)

    def set_seed(self, seed: int) -> None:
        """Varies tours and routes."""
        self._edit(lib.lg_search_set_seed, integer(seed, np.uint64, "seed"))

    def set_effort(self, units: int) -> None:
        """Limits the work of a query; 0 is the default."""
        self._edit(lib.lg_search_set_effort, integer(units, np.uint64, "effort"))

    def set_blockers(self, squares: ArrayLike) -> None:
        """Replaces the squares, such as other units, that no move may land on."""
        array = points(squares, "blockers")
        self._edit(lib.lg_search_set_blockers, array, len(array))

    def set_progress(self, progress: Progress | None) -> None:
        """Has progress(spent, allowed) called during long queries.

        A true result cancels the query. So does an exception, which the query then raises.
        """
        callback = None if progress is None else _wrap(progress, self._raised)
        with self._use(exclusive=True) as search:
            check(lib.lg_search_set_progress(search, callback, None))
            self._callback = callback  # C does not keep it alive.

    @property
    def message(self) -> str:
        """Why the last query had no complete, proved answer; "" if it had."""
        return self._message

    def _run(self, function: Callable[..., int], grid: int, *arguments: Any) -> int:
        with self._use(exclusive=True) as search:
            status = function(grid, search, *arguments)
            self._message = lib.lg_search_message(search).decode()
            if self._raised:
                raise self._raised.pop()
        return status if status == Status.BUFFER_TOO_SMALL else check(status, self._message)


def _wrap(progress: Progress, raised: list[BaseException]) -> Any:
    def report(context: int | None, spent: int, allowed: int) -> bool:
        try:
            return bool(progress(spent, allowed))
        except BaseException as exception:
            raised[:] = [exception]
            return True

    return _native.Progress(report)
