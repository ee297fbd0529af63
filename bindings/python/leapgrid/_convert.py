"""Checked conversions to C. ctypes and NumPy would wrap, round or misread without a word."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import Status
from ._values import Access, Point, Wormhole

Integer = TypeVar("Integer", bound=np.integer[Any])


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
            raise TypeError(f"{name} must hold integers, not {found}")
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


def integer(value: int, dtype: type[Integer], name: str) -> int:
    return int(shaped(value, dtype, (), name))


def point(value: ArrayLike, name: str) -> NDArray[np.int32]:
    return shaped(value, np.int32, (2,), name)


def rect(value: ArrayLike, name: str) -> NDArray[np.int32]:
    return shaped(value, np.int32, (2, 2), name)


def points(values: ArrayLike, name: str) -> NDArray[np.int32]:
    array = integers(values, np.int32, name)
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise ValueError(f"{name} must have shape (n, 2), not {array.shape}")
    return array.reshape(-1, 2)


def text(value: str, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise ValueError(f"{name} must not contain NUL")
    return value.encode()


def wormhole_of(record: np.void) -> Wormhole:
    at = Point(*record["at"].tolist())
    return Wormhole(at, int(record["id"]), int(record["network"]), Access(int(record["flags"])))


def collect(
    call: Callable[..., int], dtype: DTypeLike, guess: int = 0, limit: int | None = None
) -> tuple[int, NDArray[Any]]:
    """Runs call(items, capacity, &count), and again if the guess at the size was too small."""
    count = ctypes.c_size_t(guess)
    status: int = Status.BUFFER_TOO_SMALL
    while status == Status.BUFFER_TOO_SMALL:
        items = np.empty(count.value if limit is None else min(count.value, limit), dtype)
        status = call(items, len(items), ctypes.byref(count))
    return status, items if count.value == len(items) else items[: count.value].copy()
