"""Ownership of a C handle."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from ._errors import check

Self = TypeVar("Self", bound="Handle")


class Handle:
    """Calls release the GIL, so a use that C forbids must be stopped here, by an exception."""

    _pointer: int | None = None

    def _open(self, make: Callable[..., int], free: Callable[[int], None], *arguments: Any) -> None:
        pointer = ctypes.c_void_p()
        check(make(*arguments, ctypes.byref(pointer)))
        self._free = free
        self._lock = threading.Lock()
        self._users = 0
        self._is_exclusive = False
        self._pointer = pointer.value

    @contextmanager
    def _use(self, *, exclusive: bool) -> Iterator[int]:
        with self._lock:
            if self._pointer is None:
                raise ValueError(f"the {type(self).__name__} is closed")
            if self._users and (exclusive or self._is_exclusive):
                raise RuntimeError(f"the {type(self).__name__} is in use by another call")
            self._users += 1
            self._is_exclusive = exclusive
        try:
            yield self._pointer
        finally:
            with self._lock:
                self._users -= 1

    def _edit(self, function: Callable[..., int], *arguments: Any) -> None:
        with self._use(exclusive=True) as pointer:
            check(function(pointer, *arguments))

    def close(self) -> None:
        """Frees the memory now, and not when the object is collected."""
        if self._pointer is not None:
            with self._use(exclusive=True) as pointer:
                self._pointer = None
                self._free(pointer)

    def __del__(self) -> None:
        if self._pointer is not None:
            self._free(self._pointer)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be pickled")
