"""The bundled library and the signatures of its functions."""

import ctypes
import sys
from ctypes import c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

_NAMES = {"win32": "leapgrid.dll", "darwin": "libleapgrid.dylib"}
lib = ctypes.CDLL(str(Path(__file__).with_name(_NAMES.get(sys.platform, "libleapgrid.so"))))

PATH_NEAREST = 1
PATH_PREFIX = 2
FIELD_OUTWARD = 1
TOUR_CLOSED = 1

Progress = ctypes.CFUNCTYPE(c_int32, c_void_p, c_uint64, c_uint64)


class _Ptr:
    """A pointer parameter, which also takes an array."""

    @staticmethod
    def from_param(value: Any) -> Any:
        return value.ctypes if isinstance(value, np.ndarray) else c_void_p.from_param(value)


_QUERY = (_Ptr, _Ptr)  # The grid and the search.
_ARRAY = (_Ptr, c_size_t)
_BUFFER = (_Ptr, c_size_t, _Ptr)
_PARAMETERS: dict[str, tuple[Any, ...]] = {
    "lg_status_string": (c_int32,),
    "lg_version": (),
    "lg_point_parse": (c_char_p, _Ptr),
    "lg_set_allocator": (_Ptr,),
    "lg_knight_distance": (c_int32, c_int32, c_int32, c_int32),
    "quick_knight": (*_ARRAY, _Ptr),
    "lg_quick_knight_text": (*_ARRAY, _Ptr),
    "piece_tour": (c_char_p, c_uint32, c_uint32, _Ptr, *_ARRAY),
    "lg_tour_format": (_Ptr, *_ARRAY, *_BUFFER),
    "lg_search_new": (_Ptr,),
    "lg_search_free": (_Ptr,),
    "lg_search_set_seed": (_Ptr, c_uint64),
    "lg_search_set_effort": (_Ptr, c_uint64),
    "lg_search_set_progress": (_Ptr, _Ptr, _Ptr),
    "lg_search_set_blockers": (_Ptr, *_ARRAY),
    "lg_search_message": (_Ptr,),
    "lg_grid_new": (c_char_p, _Ptr, _Ptr),
    "lg_grid_clone": (_Ptr, _Ptr),
    "lg_grid_clone_as": (_Ptr, c_char_p, _Ptr),
    "lg_grid_free": (_Ptr,),
    "lg_grid_get_bounds": (_Ptr, _Ptr),
    "lg_grid_set_terrain": (_Ptr, _Ptr, *_ARRAY),
    "lg_grid_get_terrain": (_Ptr, _Ptr, *_ARRAY),
    "lg_grid_set_corners": (_Ptr, c_uint32),
    "lg_grid_add_wormholes": (_Ptr, *_ARRAY),
    "lg_grid_remove_wormholes": (_Ptr, *_ARRAY),
    "lg_grid_get_wormholes": (_Ptr, *_BUFFER),
    "lg_grid_set_wormhole_cost": (_Ptr, c_uint32, c_uint32),
    "lg_grid_get_wormhole_cost": (_Ptr, c_uint32, _Ptr),
    "lg_grid_nearest_wormhole": (*_QUERY, _Ptr, _Ptr, _Ptr),
    "lg_grid_shortest_journey": (*_QUERY, _Ptr, _Ptr, _Ptr),
    "lg_grid_distances": (*_QUERY, _Ptr, *_ARRAY, _Ptr),
    "lg_grid_path": (*_QUERY, _Ptr, _Ptr, c_uint32, *_BUFFER),
    "lg_grid_range": (*_QUERY, _Ptr, c_uint64, c_uint32, *_BUFFER),
    "lg_grid_field": (*_QUERY, *_ARRAY, c_uint32, c_uint32, *_ARRAY),
    "lg_grid_route": (*_QUERY, _Ptr, _Ptr, *_ARRAY, c_uint32, _Ptr, _Ptr),
    "lg_grid_tour": (*_QUERY, *_ARRAY, c_uint32, *_BUFFER),
}
# The others return a status.
_RESULTS = {
    "lg_status_string": c_char_p,
    "lg_search_message": c_char_p,
    "lg_version": c_uint32,
    "lg_knight_distance": c_uint64,
    "lg_search_free": None,
    "lg_grid_free": None,
}
for _name, _parameters in _PARAMETERS.items():
    _function = getattr(lib, _name)
    _function.argtypes = _parameters
    _function.restype = _RESULTS.get(_name, c_int32)
