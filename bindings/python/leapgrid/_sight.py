"""A grid's queries about sight and distance as the crow flies."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._board import Board
from ._convert import POINT_FIELDS, integer, point, point_array, rect
from ._errors import Status
from ._search import Search
from ._values import GOAL, SIGHT_BLOCKERS, SIGHT_LIT_WALLS, Line, Reach


class SightQueries(Board):
    """A base class of Grid.

    Walls, wall marks and edges that are closed both ways are opaque. For windows or smoke, ask a
    grid that shares the map and has a cost table for the eye. With `blockers`, the search's
    blockers are opaque too, as for a line of fire.
    """

    def sight(
        self,
        eye: ArrayLike,
        radius: int,
        *,
        reach: Reach = Reach.ROUND,
        lit_walls: bool = False,
        blockers: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.int32]:
        """The field of view: the squares within radius that eye sees, row by row, in shape (n, 2).

        With lit_walls, also the walls beside what it sees, so that a room is drawn whole.
        """
        flags = Reach(reach) | _blockers_flag(blockers) | (SIGHT_LIT_WALLS if lit_walls else 0)
        question = point(eye, "eye"), integer(radius, np.uint32, "radius"), flags
        return point_array(_native.lg_grid_sight(self, search, *question, POINT_FIELDS.size)[1])

    def sight_mask(
        self,
        eye: ArrayLike,
        radius: int,
        *,
        reach: Reach = Reach.ROUND,
        lit_walls: bool = False,
        blockers: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.bool_]:
        """`sight` as a mask of the whole grid, True at each [row, column] that is seen."""
        seen = self.sight(
            eye, radius, reach=reach, lit_walls=lit_walls, blockers=blockers, search=search
        )
        columns, rows = (seen - point_array(self._corners(None))[0]).T
        mask = np.zeros(self._shape(), np.bool_)
        mask[rows, columns] = True
        return mask

    def sees(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        blockers: bool = False,
        search: Search | None = None,
    ) -> bool:
        """Whether two squares see each other."""
        question = point(start, "start"), point(end, "end"), _blockers_flag(blockers)
        return bool(_native.sees(self, search, *question) == Status.OK)

    def line(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        blockers: bool = False,
        search: Search | None = None,
    ) -> Line:
        """The line of sight from start to end, or as far as it gets."""
        question = point(start, "start"), point(end, "end"), _blockers_flag(blockers)
        status, squares = _native.lg_grid_line(self, search, *question, POINT_FIELDS.size)
        return Line(point_array(squares), status == Status.OK)

    def around(
        self,
        area: ArrayLike,
        least: int,
        most: int,
        *,
        eyes: Board | None = None,
        reach: Reach = Reach.ROUND,
        blockers: bool = False,
        search: Search | None = None,
    ) -> NDArray[np.int32]:
        """The places from least to most away from an area, or one square: where to stand to shoot.

        With eyes, which may be this grid, the unit must also see the area on that grid. The places
        come row by row in shape (n, 2), and serve as goals.
        """
        corners = point(area, "area") * 2 if np.ndim(area) == 1 else rect(area, "area")
        distances = integer(least, np.uint32, "least"), integer(most, np.uint32, "most")
        flags = Reach(reach) | _blockers_flag(blockers)
        _, goals = _native.lg_grid_around(
            self, search, corners, *distances, eyes, flags, GOAL.itemsize
        )
        return np.array(np.frombuffer(goals, GOAL)["at"], np.int32)


def _blockers_flag(blockers: bool) -> int:
    return SIGHT_BLOCKERS if blockers else 0
