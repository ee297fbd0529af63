"""Calls that need no grid."""

import ctypes
from collections.abc import Sequence
from functools import partial
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import collect, integer, point, points, rect, shaped, text
from ._errors import Status, check
from ._native import lib
from ._values import MAX_SQUARES, POINT, Captures, Point


def version() -> str:
    """The library's version, as in "1.0.0"."""
    number = lib.lg_version()
    return f"{number // 10000}.{number // 100 % 100}.{number % 100}"


def parse_point(square: str) -> Point:
    """Reads "X Y", "X,Y" or "(X, Y)"."""
    answer = np.empty(2, np.int32)
    check(lib.lg_point_parse(text(square, "square"), answer))
    return Point(*answer.tolist())


def knight_distance(start: ArrayLike, end: ArrayLike) -> int:
    """Knight moves between two squares of the infinite board."""
    return int(lib.lg_knight_distance(*point(start, "start").tolist(), *point(end, "end").tolist()))


def quick_knight(pieces: ArrayLike | Sequence[str]) -> Captures:
    """The fewest knight moves from (0, 0) that capture all pieces, given as squares or as "X Y"."""
    moves = np.empty((), np.uint64)
    if isinstance(pieces, list | tuple) and any(isinstance(piece, str) for piece in pieces):
        texts = [text(cast(str, piece), "each piece") for piece in pieces]
        status = lib.lg_quick_knight_text((ctypes.c_char_p * len(texts))(*texts), len(texts), moves)
    else:
        array = points(pieces, "pieces")
        status = lib.quick_knight(array, len(array), moves)
    proved = check(status) is Status.OK
    return Captures(int(moves), proved)


def piece_tour(
    width: int, height: int, *, piece: str = "0,3+2,2", start: ArrayLike | None = None
) -> NDArray[np.int32] | None:
    """Every square of a board once, in shape (width * height, 2)."""
    size = integer(width, np.uint32, "width"), integer(height, np.uint32, "height")
    first = None if start is None else point(start, "start")
    squares = size[0] * size[1]
    path = np.empty(squares if squares <= MAX_SQUARES else 0, POINT)
    status = check(lib.piece_tour(text(piece, "piece"), *size, first, path, len(path)))
    return path if status is Status.OK else None


def format_tour(bounds: ArrayLike, path: ArrayLike) -> str:
    """The board as a ruled table of visit numbers."""
    array = points(path, "path")
    write = partial(lib.lg_tour_format, rect(bounds, "bounds"), array, len(array))
    status, table = collect(write, np.uint8)
    check(status)
    return table[:-1].tobytes().decode()


def set_allocator(allocate: int | None, release: int | None = None, context: int = 0) -> None:
    """Gives the library the addresses of C functions, as in lg_allocator; None restores malloc.

    This is for a host that embeds Python. No grid or search may be open, and no call running.
    """
    addresses = [allocate or 0, release or 0, context]
    hook = None if allocate is None else shaped(addresses, np.uintp, (3,), "addresses")
    check(lib.lg_set_allocator(hook))
