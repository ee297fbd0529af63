"""Exact routes, tours and paths for leaping pieces on square grids.

A square is (x, y), and many squares are an integer array of shape (n, 2). Terrain and fields are
indexed [row, column], from the grid's lowest y and x. A query returns None when it has proved that
there is no answer, and raises `Error` when it fails. leapgrid.h has the details of each call.
"""

from ._errors import ArgumentError, Error, GaveUpError, OutOfMemoryError, Status
from ._functions import (
    format_tour,
    knight_distance,
    parse_point,
    piece_tour,
    quick_knight,
    set_allocator,
    version,
)
from ._grid import Grid
from ._search import Search
from ._values import (
    FIELD_NO_WAY,
    MAX_LEAP,
    MAX_LEAP_KINDS,
    MAX_SEARCHED_TARGETS,
    MAX_SQUARES,
    MAX_TARGETS,
    MAX_WORMHOLES,
    NO_WAY,
    STEP,
    STEP_JUMP,
    WORMHOLE,
    Access,
    Captures,
    Corners,
    Journey,
    Nearest,
    Path,
    Point,
    Rect,
    Route,
    Wormhole,
)

__all__ = [
    "FIELD_NO_WAY",
    "MAX_LEAP",
    "MAX_LEAP_KINDS",
    "MAX_SEARCHED_TARGETS",
    "MAX_SQUARES",
    "MAX_TARGETS",
    "MAX_WORMHOLES",
    "NO_WAY",
    "STEP",
    "STEP_JUMP",
    "WORMHOLE",
    "Access",
    "ArgumentError",
    "Captures",
    "Corners",
    "Error",
    "GaveUpError",
    "Grid",
    "Journey",
    "Nearest",
    "OutOfMemoryError",
    "Path",
    "Point",
    "Rect",
    "Route",
    "Search",
    "Status",
    "Wormhole",
    "format_tour",
    "knight_distance",
    "parse_point",
    "piece_tour",
    "quick_knight",
    "set_allocator",
    "version",
]
