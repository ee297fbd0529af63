"""Calls that need no grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import POINT_FIELDS, integer, point, points, rect, shaped, text
from ._errors import Status, error_of
from ._grid import Grid
from ._values import MAX_SQUARES, Captures, Point


def version() -> str:
    """The library's version, as in "1.2.0"."""
    number = _native.lg_version()
    return f"{number // 10000}.{number // 100 % 100}.{number % 100}"


def parse_point(square: str) -> Point:
    """Reads "X Y", "X,Y" or "(X, Y)"."""
    _, answer = _native.lg_point_parse(text(square, "square"), POINT_FIELDS.size)
    return Point._make(POINT_FIELDS.unpack(answer))


def check_piece(piece: str) -> None:
    """Raises ArgumentError, saying which part is wrong, unless the text describes a piece."""
    _native.lg_piece_check(text(piece, "piece"))


def knight_distance(start: ArrayLike, end: ArrayLike) -> int:
    """Knight moves between two squares of the infinite board."""
    ends = POINT_FIELDS.unpack(point(start, "start")) + POINT_FIELDS.unpack(point(end, "end"))
    return int(_native.lg_knight_distance(*ends))


# C's quick_knight, lg_quick_knight_text and piece_tour take no search, so Ctrl-C could not stop
# them. The next two functions put the same questions to a grid, and get the same answers.


def quick_knight(pieces: ArrayLike | Sequence[str]) -> Captures:
    """The fewest knight moves from (0, 0) that capture all pieces, given as squares or as "X Y"."""
    if isinstance(pieces, list | tuple) and any(isinstance(piece, str) for piece in pieces):
        pieces = [parse_point(cast(str, piece)) for piece in pieces]
    with Grid("knight") as grid:
        route = grid.route((0, 0), pieces)
    assert route is not None, "a knight reaches every square"
    return Captures(route.cost, route.proved)


def piece_tour(
    width: int, height: int, *, piece: str = "0,3+2,2", start: ArrayLike | None = None
) -> NDArray[np.int32] | None:
    """Every square of a board once, in shape (width * height, 2)."""
    width, height = integer(width, np.uint32, "width"), integer(height, np.uint32, "height")
    opening = [] if start is None else [POINT_FIELDS.unpack(point(start, "start"))]
    if not width or not height:
        raise error_of(Status.BAD_ARGUMENT, "the width and height must be at least 1")
    if width * height > MAX_SQUARES:
        raise error_of(Status.TOO_LARGE, f"a tour has at most {MAX_SQUARES} squares")
    with Grid(piece, ((0, 0), (width - 1, height - 1))) as grid:
        return grid.tour(opening)


def format_tour(bounds: ArrayLike, path: ArrayLike) -> str:
    """The board as a ruled table of visit numbers."""
    _, table = _native.lg_tour_format(rect(bounds, "bounds"), points(path, "path"), 1)
    return str(table[:-1], "utf-8")


def set_allocator(allocate: int | None, release: int | None = None, context: int = 0) -> None:
    """Gives the library the addresses of C functions, as in lg_allocator; None restores malloc.

    This is for a host that embeds Python. No grid, search, kept flow or crowd may be open, and no
    call running.
    """
    addresses = [allocate or 0, release or 0, context]
    hook = None if allocate is None else shaped(addresses, np.uintp, (3,), "addresses").tobytes()
    _native.lg_set_allocator(hook)
