"""The grid, its edits and its queries."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import collect, integer, integers, point, points, rect, shaped, text, wormhole_of
from ._errors import Status, check
from ._handle import Handle
from ._native import FIELD_OUTWARD, PATH_NEAREST, PATH_PREFIX, TOUR_CLOSED, lib
from ._search import Search
from ._values import (
    FIELD_NO_WAY,
    JOURNEY,
    MAX_SQUARES,
    POINT,
    STEP,
    WORMHOLE,
    Access,
    Corners,
    Journey,
    Nearest,
    Path,
    Point,
    Rect,
    Route,
)

_USUAL_STEPS = 4096


class Grid(Handle):
    """One piece on one board, with terrain and wormholes.

    piece is names or leaps joined by "+", as in "knight" or "0,3+2,2". bounds is the lowest and the
    highest square, as in ((0, 0), (7, 7)); without it the board is infinite. Threads may query one
    grid in parallel, but an edit meanwhile raises RuntimeError.
    """

    def __init__(self, piece: str, bounds: ArrayLike | None = None) -> None:
        area = None if bounds is None else rect(bounds, "bounds")
        self._open(lib.lg_grid_new, lib.lg_grid_free, text(piece, "piece"), area)

    def copy(self) -> "Grid":
        """An independent copy."""
        copy = Grid.__new__(Grid)
        with self._use(exclusive=False) as grid:
            copy._open(lib.lg_grid_clone, lib.lg_grid_free, grid)
        return copy

    def copy_as(self, piece: str) -> "Grid":
        """An independent copy of the same map, for another piece."""
        copy = Grid.__new__(Grid)
        with self._use(exclusive=False) as grid:
            copy._open(lib.lg_grid_clone_as, lib.lg_grid_free, grid, text(piece, "piece"))
        return copy

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Grid":
        return self.copy()

    @property
    def bounds(self) -> Rect | None:
        """None on the infinite board."""
        corners = np.empty(2, POINT)
        if self._read(lib.lg_grid_get_bounds, corners) == Status.NEEDS_BOUNDS:
            return None
        return Rect(*map(Point._make, corners.tolist()))

    def set_terrain(self, costs: ArrayLike, area: ArrayLike | None = None) -> None:
        """Sets costs[row, column] over area, or the whole grid: 0 is a wall, 1 to 255 a cost."""
        corners, shape = self._area(area)
        array = shaped(costs, np.uint8, shape, "costs")
        self._edit(lib.lg_grid_set_terrain, corners, array, array.size)

    def terrain(self, area: ArrayLike | None = None) -> NDArray[np.uint8]:
        """A copy of the costs over area, or the whole grid, indexed [row, column]."""
        corners, shape = self._area(area)
        costs = np.empty(shape, np.uint8)
        check(self._read(lib.lg_grid_get_terrain, corners, costs, costs.size))
        return costs

    def set_corners(self, rule: Corners) -> None:
        """Sets what walls beside a one-square diagonal step do to it."""
        self._edit(lib.lg_grid_set_corners, Corners(rule))

    def add_wormholes(
        self,
        squares: ArrayLike,
        *,
        ids: ArrayLike = 0,
        network: ArrayLike = 0,
        access: ArrayLike = Access.BOTH_WAYS,
    ) -> None:
        """Adds a wormhole on each square. The other arguments are one value, or one a square."""
        at = points(squares, "squares")
        wormholes = np.empty(len(at), WORMHOLE)
        wormholes["at"] = at
        for field, name, values in (
            ("id", "ids", ids),
            ("network", "network", network),
            ("flags", "access", access),
        ):
            shape = (len(at),) if np.ndim(values) else ()
            wormholes[field] = shaped(values, WORMHOLE[field].type, shape, name)
        self._edit(lib.lg_grid_add_wormholes, wormholes, len(wormholes))

    def remove_wormholes(self, ids: ArrayLike) -> None:
        """Removes every wormhole that has one of these ids."""
        array = integers(ids, np.uint64, "ids")
        if array.ndim > 1:
            raise ValueError(f"ids must have shape (n,), not {array.shape}")
        self._edit(lib.lg_grid_remove_wormholes, array, array.size)

    def wormholes(self) -> NDArray[np.void]:
        """An array of dtype WORMHOLE, in the order added."""
        status, wormholes = collect(partial(self._read, lib.lg_grid_get_wormholes), WORMHOLE)
        check(status)
        return wormholes

    def set_wormhole_cost(self, network: int, cost: int) -> None:
        """Sets the cost of one jump through a network."""
        numbers = integer(network, np.uint32, "network"), integer(cost, np.uint32, "cost")
        self._edit(lib.lg_grid_set_wormhole_cost, *numbers)

    def wormhole_cost(self, network: int) -> int:
        """The cost of one jump through a network; 0 unless it was set."""
        number, cost = integer(network, np.uint32, "network"), np.empty((), np.uint32)
        check(self._read(lib.lg_grid_get_wormhole_cost, number, cost))
        return int(cost)

    def nearest_wormhole(self, start: ArrayLike, *, search: Search | None = None) -> Nearest | None:
        """The wormhole that is cheapest to walk to and can be entered."""
        wormhole, distance = np.empty(1, WORMHOLE), np.empty((), np.uint64)
        arguments = point(start, "start"), wormhole, distance
        if self._query(lib.lg_grid_nearest_wormhole, search, *arguments) == Status.UNREACHABLE:
            return None
        return Nearest(wormhole_of(wormhole[0]), int(distance))

    def shortest_journey(
        self, start: ArrayLike, end: ArrayLike, *, search: Search | None = None
    ) -> Journey | None:
        """The cost of the cheapest way, and the wormholes that it uses."""
        answer = np.empty(1, JOURNEY)
        arguments = point(start, "start"), point(end, "end"), answer
        if self._query(lib.lg_grid_shortest_journey, search, *arguments) == Status.UNREACHABLE:
            return None
        distance, jumps, first, last = answer[0]
        if not jumps:
            return Journey(int(distance), 0, None, None)
        return Journey(int(distance), int(jumps), wormhole_of(first), wormhole_of(last))

    def distances(
        self, starts: ArrayLike, ends: ArrayLike, *, search: Search | None = None
    ) -> NDArray[np.uint64]:
        """The cost from each start to its end, or NO_WAY."""
        froms, tos = points(starts, "starts"), points(ends, "ends")
        if len(froms) != len(tos):
            raise ValueError(f"there are {len(froms)} starts but {len(tos)} ends")
        costs = np.empty(len(froms), np.uint64)
        self._query(lib.lg_grid_distances, search, froms, tos, len(costs), costs)
        return costs

    def path(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        nearest: bool = False,
        max_steps: int | None = None,
        search: Search | None = None,
    ) -> Path | None:
        """The cheapest way, or its first max_steps steps.

        With nearest, an end that cannot be reached gives a partial path to the nearest square.
        """
        limit = None if max_steps is None else integer(max_steps, np.uint64, "max_steps")
        ends = point(start, "start"), point(end, "end")
        flags = PATH_NEAREST if nearest else 0

        def find(steps: NDArray[np.void], capacity: int, count: Any) -> int:
            prefix = PATH_PREFIX if capacity == limit else 0
            arguments = *ends, flags | prefix, steps, capacity, count
            return self._query(lib.lg_grid_path, search, *arguments)

        status, steps = collect(find, STEP, _USUAL_STEPS, limit)
        return None if status == Status.UNREACHABLE else Path(steps, status == Status.PARTIAL)

    def range(
        self, start: ArrayLike, max_cost: int, *, search: Search | None = None
    ) -> NDArray[np.void]:
        """The squares within max_cost of start, by cost, of dtype STEP; empty from a wall."""
        arguments = point(start, "start"), integer(max_cost, np.uint64, "max_cost"), 0
        find = partial(self._query, lib.lg_grid_range, search, *arguments)
        return collect(find, STEP, _USUAL_STEPS)[1]

    def field(
        self,
        goals: ArrayLike,
        *,
        max_cost: int = FIELD_NO_WAY,
        outward: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.uint32]:
        """The cost from each [row, column] to its cheapest goal, or FIELD_NO_WAY.

        With outward, the cost from the goal to the square.
        """
        array, limit = points(goals, "goals"), integer(max_cost, np.uint32, "max_cost")
        costs = np.full(self._area(None)[1], FIELD_NO_WAY, np.uint32)
        flags = FIELD_OUTWARD if outward else 0
        self._query(lib.lg_grid_field, search, array, len(array), limit, flags, costs, costs.size)
        return costs

    def route(
        self,
        start: ArrayLike,
        targets: ArrayLike,
        *,
        end: ArrayLike | None = None,
        search: Search | None = None,
    ) -> Route | None:
        """The cheapest order found for visiting all targets, ending on end or the last target."""
        ends = point(start, "start"), None if end is None else point(end, "end")
        array = points(targets, "targets")
        order, costs = np.empty(len(array), np.uint32), np.empty(2, np.uint64)
        status = self._query(lib.lg_grid_route, search, *ends, array, len(array), 0, order, costs)
        return None if status == Status.UNREACHABLE else Route(order, *costs.tolist())

    def tour(
        self, opening: ArrayLike = (), *, closed: bool = False, search: Search | None = None
    ) -> NDArray[np.int32] | None:
        """Every free square once, beginning with the opening's squares, in shape (n, 2)."""
        array = points(opening, "opening")
        arguments = array, len(array), TOUR_CLOSED if closed else 0
        status, path = collect(partial(self._query, lib.lg_grid_tour, search, *arguments), POINT)
        return path if status == Status.OK else None

    def _area(self, area: ArrayLike | None) -> tuple[NDArray[np.int32], tuple[int, int]]:
        """The corners, rows and columns of an area that is small enough for an array."""
        corners = np.empty(2, POINT) if area is None else rect(area, "area")
        if area is None:
            check(self._read(lib.lg_grid_get_bounds, corners))
        columns, rows = (corners[1].astype(np.int64) - corners[0] + 1).tolist()
        if min(rows, columns) < 1:
            check(Status.BAD_ARGUMENT, "the area is reversed")
        if rows * columns > MAX_SQUARES:
            check(Status.TOO_LARGE)
        return corners, (rows, columns)

    def _read(self, function: Callable[..., int], *arguments: Any) -> int:
        with self._use(exclusive=False) as grid:
            return function(grid, *arguments)

    def _query(self, function: Callable[..., int], search: Search | None, *arguments: Any) -> int:
        """Raises for every error but a short buffer."""
        with self._use(exclusive=False) as grid:
            if search is not None:
                return search._run(function, grid, *arguments)
            status = function(grid, None, *arguments)
        return status if status == Status.BUFFER_TOO_SMALL else check(status)
