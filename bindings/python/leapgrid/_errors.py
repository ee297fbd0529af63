"""Statuses, and the exceptions that stand for them."""

from enum import IntEnum


class Status(IntEnum):
    """The statuses of the C API."""

    OK = 0
    UNREACHABLE = 1
    NO_TOUR = 2
    GAVE_UP = 3
    PARTIAL = 4
    UNPROVED = 5
    NULL_POINTER = -1
    BAD_ARGUMENT = -2
    BAD_PIECE = -3
    BAD_POINT = -4
    OUT_OF_BOUNDS = -5
    NO_SUCH_WORMHOLE = -6
    NEEDS_BOUNDS = -7
    BUFFER_TOO_SMALL = -8
    TOO_LARGE = -9
    OUT_OF_MEMORY = -10
    INTERNAL_ERROR = -11
    ALLOCATOR_IN_USE = -12
    UNSUPPORTED = -13
    BAD_DATA = -14


class Error(Exception):
    """A call into the library failed, for the cause that `status` names."""

    status: Status


class ArgumentError(Error, ValueError):
    """The library refused its input."""


class GaveUpError(Error):
    """The effort was spent, or the query cancelled, before any answer. It proves nothing."""


class UnsupportedError(Error):
    """This query cannot honour one of the rules in force."""


class OutOfMemoryError(Error, MemoryError):
    """The library's allocator refused. Grids and searches are still usable."""


_EXCEPTIONS = {
    Status.GAVE_UP: GaveUpError,
    Status.OUT_OF_MEMORY: OutOfMemoryError,
    Status.INTERNAL_ERROR: Error,
    Status.ALLOCATOR_IN_USE: Error,
    Status.UNSUPPORTED: UnsupportedError,
}


def error_of(code: int, reason: str) -> Error:
    """The exception for a status. The C extension raises these too."""
    status = Status(code)
    error = _EXCEPTIONS.get(status, ArgumentError)(reason)
    error.status = status
    return error
