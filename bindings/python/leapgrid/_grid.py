"""The grid and its queries."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import (
    POINT_FIELDS,
    SIZE_BYTES,
    booleans,
    goals_of,
    integer,
    number_of,
    point,
    point_array,
    points,
    records,
    set_field,
    wormhole_of,
)
from ._errors import Status
from ._search import Search
from ._sight import SightQueries
from ._values import (
    CLUE,
    FIELD_NO_WAY,
    FIELD_OUTWARD,
    JOURNEY,
    NO_WAY,
    PATH_BESIDE,
    PATH_FEWEST_TURNS,
    PATH_NEAREST,
    PATH_WAYPOINTS,
    RESUME,
    STEP,
    TOUR_CLOSED,
    TOUR_SHUFFLED,
    WORMHOLE,
    Choice,
    Flow,
    Journey,
    Nearest,
    Path,
    Plan,
    Route,
    TourCount,
    Tours,
)

# Squares, each with its number from 1, CLUE_LAST or CLUE_IN_ORDER.
Clues = Mapping[Any, int] | Iterable[tuple[ArrayLike, int]]

_NO_LIMIT = 2**64 - 1
# find_tours first makes room for this many squares, and searches again if it finds more.
_USUAL_TOUR_SQUARES = 1 << 24
# Looking up a member of an enum takes as long as a tenth of a short path.
_UNREACHABLE, _PARTIAL = int(Status.UNREACHABLE), int(Status.PARTIAL)


class Grid(SightQueries):
    """One piece on one board, with terrain, edges and wormholes.

    piece is as in "knight", "0,3+2,2", "octile", "hex-odd-r", "rook" or "2x2 wazir". bounds is the
    lowest and the highest square, as in ((0, 0), (7, 7)); without it the board is infinite. Threads
    may query one grid in parallel, but an edit of its map meanwhile raises RuntimeError. Grids can
    be pickled.

    A query that takes `resume` can be spread over several calls. When the effort of its search is
    spent it raises GaveUpError, and the same call again carries on.
    """

    def nearest_wormhole(self, start: ArrayLike, *, search: Search | None = None) -> Nearest | None:
        """The wormhole that is cheapest to walk to and can be entered."""
        status, wormhole, distance = _native.lg_grid_nearest_wormhole(
            self, search, point(start, "start"), WORMHOLE.itemsize, 8
        )
        if status == _UNREACHABLE:
            return None
        return Nearest(wormhole_of(np.frombuffer(wormhole, WORMHOLE)[0]), number_of(distance))

    def shortest_journey(
        self, start: ArrayLike, end: ArrayLike, *, search: Search | None = None
    ) -> Journey | None:
        """The cost of the cheapest way, and the wormholes that it uses."""
        status, answer = _native.lg_grid_shortest_journey(
            self, search, point(start, "start"), point(end, "end"), JOURNEY.itemsize
        )
        if status == _UNREACHABLE:
            return None
        journey = np.frombuffer(answer, JOURNEY)[0]
        distance, jumps = int(journey["distance"]), int(journey["jumps"])
        if not jumps:
            return Journey(distance, 0, None, None)
        return Journey(distance, jumps, wormhole_of(journey["entry"]), wormhole_of(journey["exit"]))

    def reachable(self, start: ArrayLike, end: ArrayLike, *, search: Search | None = None) -> bool:
        """Whether there is a way, which is often much quicker to tell than its cost."""
        status = _native.lg_grid_reachable(self, search, point(start, "start"), point(end, "end"))
        return bool(status != _UNREACHABLE)

    def distances(
        self, starts: ArrayLike, ends: ArrayLike, *, search: Search | None = None
    ) -> NDArray[np.uint64]:
        """The cost from each start to its end, or NO_WAY."""
        froms, tos, count = _pairs(starts, ends)
        _, costs = _native.lg_grid_distances(self, search, froms, tos, count * 8)
        return np.frombuffer(costs, np.uint64)

    def path(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        nearest: bool = False,
        beside: bool = False,
        fewest_turns: bool = False,
        waypoints: bool = False,
        max_steps: int | None = None,
        resume: bool = False,
        search: Search | None = None,
    ) -> Path | None:
        """The cheapest way, or its first max_steps steps.

        With nearest, an end that cannot be reached gives a partial path to the nearest square.
        With beside, it ends one move short, as to attack a unit or dig a wall.
        With fewest_turns, it is the one of the cheapest ways that turns least.
        With waypoints, it has only the steps where a unit that walks at any angle must turn.
        """
        # Each call that is skipped here is a few percent of a short path's time.
        flags = PATH_NEAREST if nearest else 0
        if beside or fewest_turns or waypoints or resume:
            flags |= _path_flags(beside, fewest_turns, waypoints, resume, search)
        limit = _NO_LIMIT if max_steps is None else _step_limit(max_steps)
        origin = _native.pack(start, 4, 2) or point(start, "start")
        goal = _native.pack(end, 4, 2) or point(end, "end")
        status, steps = _native.lg_grid_path(
            self, search, origin, goal, flags, limit, STEP.itemsize
        )
        if status == _UNREACHABLE:
            return None
        return tuple.__new__(Path, (np.frombuffer(steps, STEP), status == _PARTIAL))

    def path_to_any(
        self,
        start: ArrayLike,
        goals: ArrayLike,
        *,
        costs: ArrayLike = 0,
        max_cost: int = NO_WAY,
        beside: bool = False,
        fewest_turns: bool = False,
        waypoints: bool = False,
        max_steps: int | None = None,
        resume: bool = False,
        search: Search | None = None,
    ) -> Choice | None:
        """The path to the goal whose way and own cost add up to least, and to at most max_cost.

        costs is one value, or one a goal. The other arguments are those of `path`.
        """
        question = (
            point(start, "start"),
            goals_of(goals, costs),
            integer(max_cost, np.uint64, "max_cost"),
            _path_flags(beside, fewest_turns, waypoints, resume, search),
            _step_limit(max_steps),
        )
        status, steps, chosen = _native.lg_grid_path_to_any(
            self, search, *question, STEP.itemsize, SIZE_BYTES
        )
        if status == _UNREACHABLE:
            return None
        return Choice(np.frombuffer(steps, STEP), number_of(chosen))

    def path_to_mask(
        self,
        start: ArrayLike,
        mask: ArrayLike,
        *,
        max_cost: int = NO_WAY,
        fewest_turns: bool = False,
        waypoints: bool = False,
        max_steps: int | None = None,
        resume: bool = False,
        search: Search | None = None,
    ) -> Path | None:
        """The path to the nearest square where mask[row, column] is True, as to explore.

        A mask in C order is not copied, so the time does not grow with the grid. The other
        arguments are those of `path_to_any`.
        """
        in_place = np.ascontiguousarray(booleans(mask, self._shape(), "mask"))
        question = (
            point(start, "start"),
            in_place.ctypes.data,
            in_place.size,
            integer(max_cost, np.uint64, "max_cost"),
            _path_flags(False, fewest_turns, waypoints, resume, search),
            _step_limit(max_steps),
        )
        status, steps = _native.lg_grid_path_to_mask(self, search, *question, STEP.itemsize)
        return None if status == _UNREACHABLE else Path(np.frombuffer(steps, STEP), False)

    def moves(self, start: ArrayLike, *, search: Search | None = None) -> NDArray[np.void]:
        """The squares that one move or jump lands on, by cost, of dtype STEP."""
        _, steps = _native.lg_grid_moves(self, search, point(start, "start"), STEP.itemsize)
        return np.frombuffer(steps, STEP)

    def range(
        self, start: ArrayLike, max_cost: int, *, search: Search | None = None
    ) -> NDArray[np.void]:
        """The squares within max_cost of start, by cost, of dtype STEP; empty from a wall."""
        origin, limit = point(start, "start"), integer(max_cost, np.uint64, "max_cost")
        _, squares = _native.lg_grid_range(self, search, origin, limit, STEP.itemsize)
        return np.frombuffer(squares, STEP)

    def field(
        self,
        goals: ArrayLike,
        *,
        max_cost: int = FIELD_NO_WAY,
        outward: bool = False,
        resume: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.uint32]:
        """The cost from each [row, column] to its cheapest goal, or FIELD_NO_WAY.

        With outward, the cost from the goal to the square.
        """
        question = points(goals, "goals"), *_field_options(max_cost, outward, resume, search)
        rows, columns = self._shape()
        status, costs = _native.lg_grid_field(self, search, *question, rows * columns * 4)
        return _field_of(status, costs, columns)

    def flow(
        self,
        goals: ArrayLike,
        *,
        costs: ArrayLike = 0,
        max_cost: int = FIELD_NO_WAY,
        outward: bool = False,
        resume: bool = False,
        search: Search | None = None,
    ) -> Flow:
        """A flow field: `field` with directions, and with one cost for all goals or one for each.

        divmod(next[row, column], columns) is the row and column to go to; with outward, to come
        from. A goal that nothing beats leads to itself.
        """
        question = goals_of(goals, costs), *_field_options(max_cost, outward, resume, search)
        rows, columns = self._shape()
        size = rows * columns * 4
        status, totals, directions = _native.lg_grid_flow(self, search, *question, size, size)
        return Flow(_field_of(status, totals, columns), _field_of(status, directions, columns))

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
        squares = points(targets, "targets")
        count = len(squares) // POINT_FIELDS.size
        status, order, costs = _native.lg_grid_route(self, search, *ends, squares, count * 4, 16)
        if status == _UNREACHABLE:
            return None
        return Route(np.frombuffer(order, np.uint32), number_of(costs[:8]), number_of(costs[8:]))

    def plan(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        resume: bool = False,
        search: Search | None = None,
    ) -> Plan | None:
        """Every tick that takes each unit from its start to its end, with no collision.

        The places have shape (ticks, units, 2), from the starts to the ends. More effort never
        gives a worse plan.
        """
        froms, tos, count = _pairs(starts, ends)
        status, squares, costs = _native.lg_grid_plan(
            self, search, froms, tos, _resume_flag(resume, search), POINT_FIELDS.size, 16
        )
        if status == _UNREACHABLE:
            return None
        places = point_array(squares).reshape(-1 if count else 1, count, 2)
        return Plan(places, number_of(costs[:8]), number_of(costs[8:]))

    def tour(
        self,
        opening: ArrayLike = (),
        *,
        closed: bool = False,
        shuffled: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.int32] | None:
        """Every free square once, beginning with the opening's squares, in shape (n, 2).

        With shuffled, the search's seeds give varied, irregular tours.
        """
        squares, flags = points(opening, "opening"), _tour_flags(closed, shuffled)
        status, path = _native.lg_grid_tour(self, search, squares, flags, POINT_FIELDS.size)
        return point_array(path) if status == Status.OK else None

    def find_tours(
        self,
        clues: Clues = (),
        *,
        limit: int = 1,
        closed: bool = False,
        shuffled: bool = False,
        search: Search | None = None,
    ) -> Tours | None:
        """Up to limit tours that meet the clues: 1 solves a puzzle, and 2 shows if it is unique.

        clues gives squares their numbers from 1, CLUE_LAST or CLUE_IN_ORDER, as in {(0, 0): 1}.
        """
        question = _clues(clues), _tour_flags(closed, shuffled)
        limit = integer(limit, np.uint64, "limit")
        rows, columns = self._shape()
        room = min(limit * rows * columns, max(rows * columns, _USUAL_TOUR_SQUARES))
        count, length, squares = self._find_tours(search, *question, limit, room)
        proved = count.proved
        if count.found * length > room:
            room = count.found * length
            count, length, squares = self._find_tours(search, *question, count.found, room)
        if not count.found:
            return None
        paths = squares[: count.found * length].reshape(count.found, length, 2)
        return Tours(paths.copy(), proved and count.proved)

    def count_tours(
        self,
        clues: Clues = (),
        *,
        limit: int | None = None,
        closed: bool = False,
        search: Search | None = None,
    ) -> TourCount:
        """How many tours meet the clues, up to limit. Reversals and rotations count."""
        most = _NO_LIMIT if limit is None else integer(limit, np.uint64, "limit")
        return self._find_tours(search, _clues(clues), _tour_flags(closed, False), most, 0)[0]

    def _find_tours(
        self, search: Search | None, clues: bytes, flags: int, limit: int, room: int
    ) -> tuple[TourCount, int, NDArray[np.int32]]:
        status, paths, length, found = _native.lg_grid_find_tours(
            self, search, clues, flags, limit, room * POINT_FIELDS.size, SIZE_BYTES, 8
        )
        count = TourCount(number_of(found), status != Status.UNPROVED)
        return count, number_of(length), point_array(paths)


def _pairs(starts: ArrayLike, ends: ArrayLike) -> tuple[bytes, bytes, int]:
    froms, tos = points(starts, "starts"), points(ends, "ends")
    count, end_count = len(froms) // POINT_FIELDS.size, len(tos) // POINT_FIELDS.size
    if count != end_count:
        raise ValueError(f"there are {count} starts but {end_count} ends")
    return froms, tos, count


def _resume_flag(resume: bool, search: Search | None) -> int:
    if resume and search is None:
        raise ValueError("resume needs a search, which holds the query between calls")
    return RESUME if resume else 0


def _path_flags(
    beside: bool, fewest_turns: bool, waypoints: bool, resume: bool, search: Search | None
) -> int:
    shape = (PATH_BESIDE if beside else 0) | (PATH_FEWEST_TURNS if fewest_turns else 0)
    return shape | (PATH_WAYPOINTS if waypoints else 0) | _resume_flag(resume, search)


def _step_limit(max_steps: int | None) -> int:
    return _NO_LIMIT if max_steps is None else integer(max_steps, np.uint64, "max_steps")


def _field_options(
    max_cost: int, outward: bool, resume: bool, search: Search | None
) -> tuple[int, int]:
    flags = (FIELD_OUTWARD if outward else 0) | _resume_flag(resume, search)
    return integer(max_cost, np.uint32, "max_cost"), flags


def _field_of(status: int, data: bytearray, columns: int) -> NDArray[np.uint32]:
    field = np.frombuffer(data, np.uint32).reshape(-1, columns)
    if status == _UNREACHABLE:
        field.fill(FIELD_NO_WAY)
    return field


def _tour_flags(closed: bool, shuffled: bool) -> int:
    return (TOUR_CLOSED if closed else 0) | (TOUR_SHUFFLED if shuffled else 0)


def _clues(clues: Clues) -> bytes:
    pairs: list[tuple[Any, int]] = list(clues.items() if isinstance(clues, Mapping) else clues)
    array = records(CLUE, [square for square, _ in pairs], "the clues' squares")
    set_field(array, "visit", [visit for _, visit in pairs], "the clues' numbers")
    return array.tobytes()
