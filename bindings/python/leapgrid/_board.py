"""The half of a grid that says what it holds: making, copying, saving, editing and reading."""

from __future__ import annotations

import copyreg
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import (
    RECT_FIELDS,
    booleans,
    integer,
    integers,
    number_of,
    one_or_each,
    point_array,
    points,
    records,
    rect,
    set_field,
    shaped,
    terrain,
    text,
)
from ._errors import Error, Status, error_of
from ._search import Search
from ._values import (
    EDGE,
    EDGE_BOTH_WAYS,
    EDGE_CLOSED,
    MAX_SQUARES,
    WORMHOLE,
    Access,
    Corners,
    Point,
    Rect,
    Wrap,
)

Self = TypeVar("Self", bound="Board")

_TERRAIN_VALUES = 256


class Board(_native.Handle):
    """The base class of Grid, which adds the queries."""

    def __init__(
        self, piece: str, bounds: ArrayLike | None = None, *, wrap: Wrap = Wrap.NONE
    ) -> None:
        area = None if bounds is None else rect(bounds, "bounds")
        # Without wrapping, this is lg_grid_new.
        _native.lg_grid_new_wrapped(self, _piece(piece), area, integer(wrap, np.uint32, "wrap"))

    def share(self: Self, piece: str) -> Self:
        """Another grid on this very map, for another piece, with its own cost table and index.

        An edit of terrain, edges, corners or wormholes through either grid reaches both.
        """
        other = self._twin()
        _native.lg_grid_share(other, self, _piece(piece))
        return other

    def copy_as(self: Self, piece: str) -> Self:
        """An independent copy of the same map, for another piece."""
        copy = self._twin()
        _native.lg_grid_clone_as(copy, self, _piece(piece))
        return copy

    def copy(self: Self) -> Self:
        """An independent copy."""
        copy = self._twin()
        _native.lg_grid_clone(copy, self)
        return copy

    __copy__ = copy

    def __deepcopy__(self: Self, memo: dict[int, Any]) -> Self:
        copy = memo[id(self)] = self.copy()
        vars(copy).update(deepcopy(vars(self), memo))
        return copy

    def save(self) -> bytes:
        """All that the grid holds but its index, for `load` on any platform or later version."""
        return bytes(_native.lg_grid_save(self, 1)[1])

    @classmethod
    def load(cls: type[Self], data: bytes | bytearray | memoryview) -> Self:
        """The grid that `save` or C's lg_grid_save wrote."""
        grid = cls.__new__(cls)
        _native.lg_grid_load(grid, bytes(memoryview(data)))
        return grid

    def __reduce__(self) -> tuple[Any, ...]:
        new = copyreg.__newobj__  # type: ignore[attr-defined]
        return new, (type(self),), (self.save(), vars(self))

    def __setstate__(self, state: tuple[bytes, dict[str, Any]]) -> None:
        _native.lg_grid_load(self, state[0])
        vars(self).update(state[1])

    @property
    def piece(self) -> str:
        """The piece, as text that describes it again."""
        return str(_native.lg_grid_get_piece(self, 1)[1][:-1], "utf-8")

    @property
    def bounds(self) -> Rect | None:
        """None on the infinite board."""
        try:
            left, top, right, bottom = RECT_FIELDS.unpack(self._corners(None))
        except Error as error:
            if error.status is Status.NEEDS_BOUNDS:
                return None
            raise
        return Rect(Point(left, top), Point(right, bottom))

    @property
    def wrap(self) -> Wrap:
        """The axes along which opposite sides are joined."""
        return Wrap(number_of(_native.lg_grid_get_wrap(self, 4)[1]))

    @property
    def corners(self) -> Corners:
        """What walls beside a one-square diagonal step do to it."""
        return Corners(number_of(_native.lg_grid_get_corners(self, 4)[1]))

    def set_corners(self, rule: Corners) -> None:
        """Sets what walls beside a one-square diagonal step do to it."""
        _native.lg_grid_set_corners(self, Corners(rule))

    def set_terrain(self, costs: ArrayLike, area: ArrayLike | None = None) -> None:
        """Sets costs[row, column] over area, or the whole grid: 0 is a wall, 1 to 255 a cost."""
        packed = _native.pack_terrain(costs, area)
        if packed is None:
            corners = self._corners(area)
            packed = corners, terrain(costs, *_shape_of(corners))
        _native.lg_grid_set_terrain(self, packed[0], packed[1])

    def terrain(self, area: ArrayLike | None = None) -> NDArray[np.uint8]:
        """A copy of the costs over area, or the whole grid, indexed [row, column]."""
        corners = self._corners(area)
        rows, columns = _shape_of(corners)
        _, costs = _native.lg_grid_get_terrain(self, corners, rows * columns)
        return np.frombuffer(costs, np.uint8).reshape(rows, columns)

    def set_cost_table(self, costs: ArrayLike | Mapping[int, int] | None) -> None:
        """Sets what each terrain value costs this grid's piece; 0 is a wall.

        Give all 256 costs, or as in {WATER: 1, FOREST: 0} those that differ from the default, in
        which value v costs v. None restores the default.
        """
        if isinstance(costs, Mapping):
            table = np.arange(_TERRAIN_VALUES, dtype=np.uint8)
            values = shaped(list(costs), np.uint8, (len(costs),), "the terrain values")
            table[values] = shaped(list(costs.values()), np.uint8, values.shape, "costs")
            costs = table
        if costs is not None:
            costs = shaped(costs, np.uint8, (_TERRAIN_VALUES,), "costs").tobytes()
        _native.lg_grid_set_cost_table(self, costs)

    def cost_table(self) -> NDArray[np.uint8]:
        """A copy of what each of the 256 terrain values costs this grid's piece."""
        return np.frombuffer(_native.lg_grid_get_cost_table(self, _TERRAIN_VALUES)[1], np.uint8)

    def set_walls(self, mask: ArrayLike, area: ArrayLike | None = None) -> None:
        """Makes walls of just those squares where mask[row, column] is True.

        The others keep their costs, or get 1 if they were walls.
        """
        walls = booleans(mask, self._shape(area), "mask")
        self.set_terrain(np.maximum(self.terrain(area), 1) * ~walls, area)

    def set_walkable(self, mask: ArrayLike, area: ArrayLike | None = None) -> None:
        """As set_walls, for a mask that is False at the walls."""
        self.set_walls(~booleans(mask, self._shape(area), "mask"), area)

    def squares(self, mask: ArrayLike, area: ArrayLike | None = None) -> NDArray[np.int32]:
        """The squares where mask[row, column] is True, for blockers, marks, goals or targets."""
        corners = self._corners(area)
        offsets = np.argwhere(booleans(mask, _shape_of(corners), "mask"))[:, ::-1]
        return np.array(offsets + point_array(corners)[0], np.int32)

    def set_edges(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        closed: ArrayLike = False,
        toll: ArrayLike = 0,
        both_ways: ArrayLike = False,
    ) -> None:
        """Sets the crossing from each start to the end beside it: a thin wall, a ledge, a river.

        The other arguments are one value, or one an edge. The defaults make an edge plain again.
        """
        edges, far_sides = records(EDGE, starts, "starts"), point_array(points(ends, "ends"))
        if len(edges) != len(far_sides):
            raise ValueError(f"there are {len(edges)} starts but {len(far_sides)} ends")
        edges["to"] = far_sides
        set_field(edges, "toll", toll, "toll")
        is_closed = booleans(closed, one_or_each(closed, edges), "closed")
        is_two_way = booleans(both_ways, one_or_each(both_ways, edges), "both_ways")
        edges["flags"] = is_closed * EDGE_CLOSED + is_two_way * EDGE_BOTH_WAYS
        _native.lg_grid_set_edges(self, edges.tobytes())

    def edges(self) -> NDArray[np.void]:
        """Every edge that is closed or has a toll, each direction by itself, of dtype EDGE."""
        return np.frombuffer(_native.lg_grid_get_edges(self, EDGE.itemsize)[1], EDGE)

    def add_wormholes(
        self,
        squares: ArrayLike,
        *,
        ids: ArrayLike = 0,
        network: ArrayLike = 0,
        access: ArrayLike = Access.BOTH_WAYS,
    ) -> None:
        """Adds a wormhole on each square. The other arguments are one value, or one a square."""
        wormholes = records(WORMHOLE, squares, "squares")
        set_field(wormholes, "id", ids, "ids")
        set_field(wormholes, "network", network, "network")
        set_field(wormholes, "flags", access, "access")
        _native.lg_grid_add_wormholes(self, wormholes.tobytes())

    def remove_wormholes(self, ids: ArrayLike) -> None:
        """Removes every wormhole that has one of these ids."""
        array = integers(ids, np.uint64, "ids")
        if array.ndim > 1:
            raise ValueError(f"ids must have shape (n,), not {array.shape}")
        _native.lg_grid_remove_wormholes(self, array.tobytes())

    def wormholes(self) -> NDArray[np.void]:
        """An array of dtype WORMHOLE, in the order added."""
        return np.frombuffer(_native.lg_grid_get_wormholes(self, WORMHOLE.itemsize)[1], WORMHOLE)

    def set_wormhole_cost(self, network: int, cost: int) -> None:
        """Sets the cost of one jump through a network."""
        numbers = integer(network, np.uint32, "network"), integer(cost, np.uint32, "cost")
        _native.lg_grid_set_wormhole_cost(self, *numbers)

    def wormhole_cost(self, network: int) -> int:
        """The cost of one jump through a network; 0 unless it was set."""
        _, cost = _native.lg_grid_get_wormhole_cost(self, integer(network, np.uint32, "network"), 4)
        return number_of(cost)

    def prepare(self, max_bytes: int = 1 << 30, *, search: Search | None = None) -> None:
        """Builds, or after edits mends, an index that makes far paths much faster; 0 frees it.

        No cost depends on it. After GaveUpError or Ctrl-C, the next call carries on.
        """
        _native.lg_grid_prepare(self, search, integer(max_bytes, np.uint64, "max_bytes"))

    def _twin(self: Self) -> Self:
        """An object of the same class and attributes, which has no grid yet."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _corners(self, area: ArrayLike | None) -> bytes:
        if area is None:
            return bytes(_native.lg_grid_get_bounds(self, RECT_FIELDS.size)[1])
        return rect(area, "area")

    def _shape(self, area: ArrayLike | None = None) -> tuple[int, int]:
        return _shape_of(self._corners(area))


def _shape_of(corners: bytes) -> tuple[int, int]:
    """The rows and columns of an area that is small enough for an array."""
    left, top, right, bottom = RECT_FIELDS.unpack(corners)
    rows, columns = bottom - top + 1, right - left + 1
    if rows < 1 or columns < 1:
        raise error_of(Status.BAD_ARGUMENT, "the area is reversed")
    if rows * columns > MAX_SQUARES:
        raise error_of(Status.TOO_LARGE, f"the area has more than {MAX_SQUARES} squares")
    return rows, columns


def _piece(piece: str) -> bytes:
    """Checked apart, since the calls that make a grid cannot say why they refuse a piece."""
    encoded = text(piece, "piece")
    _native.lg_piece_check(encoded)
    return encoded
