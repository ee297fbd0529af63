"""Constants, array types and the answers to queries."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MAX_LEAP = 16
MAX_LEAP_KINDS = 8
MAX_SQUARES = 268_435_456
MAX_WORMHOLES = 16_777_216
MAX_TARGETS = 1_000_000
MAX_SEARCHED_TARGETS = 4096
NO_WAY = 2**64 - 1
FIELD_NO_WAY = 2**32 - 1
STEP_JUMP = 1

# These have the layouts of the C structs.
POINT: np.dtype[Any] = np.dtype((np.int32, (2,)))
STEP = np.dtype([("at", POINT), ("cost", "u8"), ("network", "u4"), ("flags", "u4")], align=True)
WORMHOLE = np.dtype([("at", POINT), ("id", "u8"), ("network", "u4"), ("flags", "u4")], align=True)
JOURNEY = np.dtype(
    [("distance", "u8"), ("jumps", "u8"), ("entry", WORMHOLE), ("exit", WORMHOLE)], align=True
)


class Corners(IntEnum):
    """What walls beside a one-square diagonal step do to it."""

    FREE = 0
    NO_SQUEEZE = 1
    NO_CUT = 2


class Access(IntEnum):
    """Which way a wormhole can be used."""

    BOTH_WAYS = 0
    ENTRY_ONLY = 1
    EXIT_ONLY = 2


class Point(NamedTuple):
    """A square: x is its column and y its row."""

    x: int
    y: int


class Rect(NamedTuple):
    """A rectangle of squares. Both ends are inclusive."""

    min: Point
    max: Point


class Wormhole(NamedTuple):
    """One end of a jump."""

    at: Point
    id: int
    network: int
    access: Access


class Nearest(NamedTuple):
    """A wormhole and the cost of walking to it."""

    wormhole: Wormhole
    distance: int


class Journey(NamedTuple):
    """The cheapest way's cost, with the first wormhole entered and the last one left, if any."""

    distance: int
    jumps: int
    entry: Wormhole | None
    exit: Wormhole | None


class Captures(NamedTuple):
    """The fewest moves found, and whether they are proved to be the fewest possible."""

    moves: int
    proved: bool


class Path(NamedTuple):
    """Steps of dtype STEP, without the start. A partial path leads only near the end."""

    steps: NDArray[np.void]
    partial: bool


class Route(NamedTuple):
    """Indices into the targets, with their cost and a cost that no order can beat."""

    order: NDArray[np.uint32]
    cost: int
    lower_bound: int

    @property
    def proved(self) -> bool:
        """Whether no order is cheaper."""
        return self.cost == self.lower_bound
