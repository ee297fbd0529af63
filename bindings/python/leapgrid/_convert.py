"""Checked conversions to C and back. NumPy alone would wrap, round or misread without a word.

Input goes to C as bytes, so no other thread can change it during a call. Only the mask of
path_to_mask is read in place.
"""

from __future__ import annotations

import sys
from struct import Struct
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import pack
from ._values import GOAL, Access, Point, Wormhole

Integer = TypeVar("Integer", bound=np.integer[Any])

POINT_FIELDS = Struct("2i")
RECT_FIELDS = Struct("4i")
SIZE_BYTES = Struct("N").size

_LARGEST: dict[type, int] = {np.uint32: 2**32 - 1, np.uint64: 2**64 - 1}
# Up to this size, an array is quicker to check as a list.
_FEW_ITEMS = 64


def _is_integer(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool | np.timedelta64)


def integers(values: ArrayLike, dtype: type[Integer], name: str) -> NDArray[Integer]:
    """The same numbers in a C array of this type. One that is right already is not copied."""
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be a masked array: fill it first")
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        found = array.dtype
        # NumPy turns a list of large integers into floats or objects.
        if not isinstance(values, np.ndarray):
            array = np.array(values, dtype=object)
        if not all(map(_is_integer, array.flat)):
            hint = "; masks go to Grid.set_walls, set_walkable or squares" * (found.kind == "b")
            raise TypeError(f"{name} must hold integers, not {found}{hint}")
    if array.size and not np.can_cast(array.dtype, dtype):
        limits = np.iinfo(dtype)
        if int(array.min()) < limits.min or int(array.max()) > limits.max:
            raise ValueError(f"{name} must be from {limits.min} to {limits.max}")
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])


def shaped(
    values: ArrayLike, dtype: type[Integer], shape: tuple[int, ...], name: str
) -> NDArray[Integer]:
    array = integers(values, dtype, name)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    return array


def integer(value: int, dtype: type[np.uint32 | np.uint64], name: str) -> int:
    if type(value) is int and 0 <= value <= _LARGEST[dtype]:
        return value
    return int(shaped(value, dtype, (), name))


def _packed(values: ArrayLike, dtype: type[Integer], shape: tuple[int, ...], name: str) -> bytes:
    """For what `pack` did not take as it was. dtype is uint8 or int32."""
    if type(values) is np.ndarray and values.shape == shape:
        if values.dtype == dtype:
            return values.tobytes()
        is_short = values.size <= _FEW_ITEMS and values.dtype.kind in "iu"
        if is_short and (packed := pack(values.tolist(), 1 if dtype is np.uint8 else 4, *shape)):
            return packed
    return shaped(values, dtype, shape, name).tobytes()


def point(value: ArrayLike, name: str) -> bytes:
    return pack(value, 4, 2) or _packed(value, np.int32, (2,), name)


def rect(value: ArrayLike, name: str) -> bytes:
    return pack(value, 4, 2, 2) or _packed(value, np.int32, (2, 2), name)


def terrain(costs: ArrayLike, rows: int, columns: int) -> bytes:
    return pack(costs, 1, rows, columns) or _packed(costs, np.uint8, (rows, columns), "costs")


def points(values: ArrayLike, name: str) -> bytes:
    if isinstance(values, list | tuple) and (packed := pack(values, 4, len(values), 2)):
        return packed
    array = integers(values, np.int32, name)
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise ValueError(f"{name} must have shape (n, 2), not {array.shape}")
    return array.tobytes()


def point_array(data: bytes | bytearray) -> NDArray[np.int32]:
    return np.frombuffer(data, np.int32).reshape(-1, 2)


def booleans(values: ArrayLike, shape: tuple[int, ...], name: str) -> NDArray[np.bool_]:
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be a masked array: fill it first")
    array = np.asarray(values)
    if array.size and array.dtype.kind != "b":
        raise TypeError(f"{name} must hold booleans, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    return array


def records(dtype: np.dtype[np.void], squares: ArrayLike, name: str) -> NDArray[np.void]:
    """One record for each square, which is its first field. The others are 0."""
    at = point_array(points(squares, name))
    array = np.zeros(len(at), dtype)
    array[(dtype.names or ())[0]] = at
    return array


def one_or_each(values: ArrayLike, array: NDArray[np.void]) -> tuple[int, ...]:
    """The shape that values must have to be one for all records, or one for each."""
    return array.shape if np.ndim(values) else ()


def set_field(array: NDArray[np.void], field: str, values: ArrayLike, name: str) -> None:
    array[field] = shaped(values, array.dtype[field].type, one_or_each(values, array), name)


def goals_of(squares: ArrayLike, costs: ArrayLike) -> bytes:
    goals = records(GOAL, squares, "goals")
    set_field(goals, "cost", costs, "costs")
    return goals.tobytes()


def number_of(data: bytearray) -> int:
    return int.from_bytes(data, sys.byteorder)


def text(value: str, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise ValueError(f"{name} must not contain NUL")
    return value.encode()


def wormhole_of(record: np.void) -> Wormhole:
    at = Point(*record["at"].tolist())
    return Wormhole(at, int(record["id"]), int(record["network"]), Access(int(record["flags"])))
