"""Tests the installed package."""

import copy
import ctypes
import gc
import importlib.metadata
import pickle
import pydoc
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import leapgrid as lg

PIECES = [(0, 7), (7, 7), (7, 0)]


def board(piece, width, height):
    return lg.Grid(piece, ((0, 0), (width - 1, height - 1)))


def leaps_of(path):
    return {tuple(sorted(leap)) for leap in abs(np.diff(path, axis=0)).tolist()}


def test_version():
    assert lg.version() == importlib.metadata.version("leapgrid")


def test_captures():
    assert lg.quick_knight(PIECES) == lg.quick_knight(["0 7", "7 7", "7 0"]) == (15, True)
    assert lg.quick_knight([]) == (0, True)
    assert lg.knight_distance((0, 0), lg.parse_point("(2, 2)")) == 4
    route = lg.Grid("king").route((0, 0), [(9, 0), (3, 0), (6, 0)])
    assert (route.order.tolist(), route.cost, route.proved) == ([1, 2, 0], 9, True)
    assert lg.Grid("king").route((0, 0), [(9, 0)], end=(0, 0)).cost == 18
    assert lg.Grid("ferz").route((0, 0), [(1, 0)]) is None


def test_tours():
    path = lg.piece_tour(10, 10, start=(3, 4))
    assert path.shape == np.unique(path, axis=0).shape == (100, 2)
    assert path[0].tolist() == [3, 4] and leaps_of(path) == {(0, 3), (2, 2)}
    table = lg.format_tour(((0, 0), (9, 9)), path)
    assert "100" in table and table.endswith("\n")
    closed = board("knight", 6, 6).tour([(0, 0), (1, 2)], closed=True, search=lg.Search(seed=7))
    assert len(closed) == 36 and closed[-1].tolist() == [2, 1] and leaps_of(closed) == {(1, 2)}
    search = lg.Search()
    assert board("knight", 4, 4).tour(search=search) is None and search.message
    assert lg.piece_tour(4, 4, piece="knight") is None


def test_wormholes():
    grid = board("king", 100, 100)
    assert grid.nearest_wormhole((0, 0)) is None
    grid.add_wormholes([(3, 9), (40, 70)], ids=[1, 2**64 - 1], network=5)
    grid.set_wormhole_cost(5, 3)
    twin = copy.deepcopy(grid)
    assert grid.copy_as("wazir").shortest_journey((3, 10), (45, 78)).distance == 17
    grid.remove_wormholes([1])
    assert grid.wormholes()["at"].tolist() == [[40, 70]] and twin.wormhole_cost(5) == 3
    assert grid.shortest_journey((3, 10), (45, 78)) == (68, 0, None, None)
    first = lg.Wormhole((3, 9), 1, 5, lg.Access.BOTH_WAYS)
    journey = twin.shortest_journey((3, 10), (45, 78))
    assert journey[:3] == (12, 1, first) and journey.exit.id == 2**64 - 1
    assert twin.nearest_wormhole((0, 9)) == (first, 3)


def test_one_way_portal():
    grid = board("king", 12, 1)
    grid.add_wormholes([(0, 0), (11, 0)], access=[lg.Access.ENTRY_ONLY, lg.Access.EXIT_ONLY])
    grid.set_wormhole_cost(0, 1)
    assert grid.distances([(2, 0), (10, 0)], [(10, 0), (2, 0)]).tolist() == [4, 8]
    assert grid.path((2, 0), (10, 0)).steps["flags"].tolist() == [0, 0, lg.STEP_JUMP, 0]
    assert grid.field([(10, 0)])[0, 2] == 4 and grid.field([(10, 0)], outward=True)[0, 2] == 8


def test_terrain_is_indexed_by_row_then_column():
    grid = lg.Grid("wazir", ((-1, 5), (1, 6)))
    costs = np.array([[1, 0, 3], [1, 2, 1]])
    grid.set_terrain(np.asfortranarray(costs))
    assert grid.bounds == ((-1, 5), (1, 6)) and (grid.terrain() == costs).all()
    assert grid.terrain(((1, 5), (1, 6))).tolist() == [[3], [1]]
    field = grid.field([(-1, 5)], outward=True, max_cost=4)
    assert field.tolist() == [[0, lg.FIELD_NO_WAY, lg.FIELD_NO_WAY], [1, 3, 4]]
    with pytest.raises(ValueError, match="shape"):
        grid.set_terrain(costs.T)


def test_walls_and_blockers():
    grid = board("king", 2, 2)
    grid.set_terrain([[1, 0], [0, 1]])
    grid.set_corners(lg.Corners.NO_SQUEEZE)
    assert grid.path((0, 0), (1, 1)) is grid.shortest_journey((0, 0), (1, 1)) is None
    assert grid.distances([(0, 0)], [(1, 1)])[0] == lg.NO_WAY and not len(grid.range((1, 0), 3))
    search = lg.Search(blockers=[(3, 0)])
    steps, partial = board("king", 5, 1).path((0, 0), (4, 0), nearest=True, search=search)
    assert partial and steps["at"].tolist() == [[1, 0], [2, 0]]


@pytest.mark.parametrize("limit", [None, 0, 5, 4096, 5000, 9000, 2**60])
def test_long_paths(limit):
    steps = lg.Grid("king").path((0, 0), (9000, 0), max_steps=limit).steps
    assert len(steps) == (9000 if limit is None else min(limit, 9000))
    assert (steps["cost"] == np.arange(len(steps)) + 1).all()


def test_large_range():
    assert len(lg.Grid("king").range((0, 0), 50)) == 101 * 101


@pytest.mark.parametrize("dtype", ["i1", "u2", "i4", ">i4", "i8", "u8", object])
def test_any_integer_array_is_read_by_value(dtype):
    array = np.array(PIECES, dtype)
    for layout in (array, np.asfortranarray(array), np.repeat(array, 2, axis=1)[::-1, ::2]):
        assert lg.quick_knight(layout).moves == 15


@pytest.mark.parametrize(
    ("pieces", "error"),
    [
        (np.array(PIECES, float), TypeError),
        (np.array(PIECES, bool), TypeError),
        (np.ma.masked_equal(PIECES, 7), TypeError),
        ([(0.5, 1)], TypeError),
        ([(None, 1)], TypeError),
        (["1 2", (1, 2)], TypeError),
        (["1 2\0 3"], ValueError),
        ([(2**31, 0)], ValueError),
        ([(2**70, 0)], ValueError),
        (np.array([(2**32 - 1, 0)], "u4"), ValueError),
        (np.array(PIECES).T, ValueError),
        ([1, 2], ValueError),
        ([(1, 2), (3,)], (TypeError, ValueError)),
    ],
)
def test_what_would_be_misread_is_refused(pieces, error):
    with pytest.raises(error):
        lg.quick_knight(pieces)


@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.set_terrain([[1, 256], [1, 1]]),
        lambda grid: grid.set_terrain([[-1]], ((0, 0), (0, 0))),
        lambda grid: grid.set_terrain([[1], [1]], ((0, 0), (1, 0))),
        lambda grid: grid.set_wormhole_cost(0, -1),
        lambda grid: grid.set_wormhole_cost(2**32, 1),
        lambda grid: grid.add_wormholes([(0, 0), (1, 1)], ids=[1]),
        lambda grid: grid.remove_wormholes([-1]),
        lambda grid: grid.distances([(0, 0)], []),
        lambda grid: grid.range((0, 0), -1),
    ],
)
def test_numbers_do_not_wrap(call):
    with pytest.raises(ValueError, match=r"must|but"):
        call(board("king", 2, 2))


@pytest.mark.parametrize(
    ("call", "status"),
    [
        (lambda: lg.Grid("dragon"), lg.Status.BAD_PIECE),
        (lambda: lg.quick_knight(["1"]), lg.Status.BAD_POINT),
        (lambda: lg.Grid("king").field([(0, 0)]), lg.Status.NEEDS_BOUNDS),
        (lambda: lg.piece_tour(10**6, 10**6), lg.Status.TOO_LARGE),
        (lambda: board("king", 10**6, 10**6).terrain(), lg.Status.TOO_LARGE),
        (lambda: board("king", 2, 2).path((0, 0), (2, 2)), lg.Status.OUT_OF_BOUNDS),
        (lambda: board("king", 2, 2).remove_wormholes([4]), lg.Status.NO_SUCH_WORMHOLE),
    ],
)
def test_errors_carry_their_status(call, status):
    with pytest.raises(lg.ArgumentError) as raised:
        call()
    assert pickle.loads(pickle.dumps(raised.value)).status is status and str(raised.value)


def test_effort_and_progress():
    grid = board("knight", 2000, 2000)
    for search in (lg.Search(effort=10), lg.Search(progress=lambda spent, allowed: True)):
        with pytest.raises(lg.GaveUpError):
            grid.field([(0, 0)], search=search)
    # The callback's exception comes out of the query, and a grid in use cannot be freed.
    search.set_progress(lambda spent, allowed: grid.close())
    with pytest.raises(RuntimeError, match="in use"):
        grid.field([(0, 0)], search=search)
    search.set_progress(None)
    assert grid.field([(0, 0)], search=search)[1, 1] == 4


def test_threads_share_a_grid():
    grid = board("king", 300, 300)
    with ThreadPoolExecutor(4) as pool:
        costs = pool.map(lambda x: grid.field([(x, 0)])[0, 0], range(40))
        assert list(costs) == list(range(40))


def test_closed_grid():
    with lg.Grid("king") as grid:
        assert grid.bounds is None
    grid.close()
    with pytest.raises(ValueError, match="closed"):
        grid.path((0, 0), (1, 1))


def test_allocator():
    gc.collect()
    refuse = ctypes.CFUNCTYPE(ctypes.c_void_p)(lambda: None)
    address = ctypes.cast(refuse, ctypes.c_void_p).value
    lg.set_allocator(address, address)
    try:
        with pytest.raises(MemoryError):
            lg.Grid("king")
    finally:
        lg.set_allocator(None)


@pytest.mark.parametrize(
    "square", [[3, 4], lg.Point(3, 4), np.array([3, 4]), np.array([3, 4], ">i4"), (np.uint8(3), 4)]
)
def test_any_pair_of_integers_is_a_square(square):
    assert lg.Grid("king").range(square, 0)["at"].tolist() == [[3, 4]]


@pytest.mark.parametrize(
    ("square", "error"),
    [
        ((True, False), TypeError),
        ((3.0, 4), TypeError),
        ((np.timedelta64(3, "s"), np.timedelta64(4, "s")), TypeError),
        (np.array([3, 2**31]), ValueError),
        ((3, -(2**31) - 1), ValueError),
        ((3, 4, 5), ValueError),
    ],
)
def test_nothing_else_is_a_square(square, error):
    with pytest.raises(error):
        lg.Grid("king").range(square, 0)


def test_a_search_and_a_grid_are_not_mistaken():
    grid = lg.Grid("king")
    for search in (grid, "search"):
        with pytest.raises(TypeError):
            grid.path((0, 0), (1, 1), search=search)


def test_calls_keep_no_memory():
    grid, search = board("king", 9, 9), lg.Search(progress=lambda *_: False)

    def blocks_after_calls():
        for _ in range(1000):
            grid.path((0, 0), (8, 8), search=search)
            grid.copy().route((0, 0), [(1, 1)])
            with pytest.raises(lg.ArgumentError):
                grid.path((0, 0), (9, 9), search=search)
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after_calls()
    assert blocks_after_calls() - before < 500


def test_calls_give_back_no_reference_that_they_did_not_take():
    """Before Python 3.12 these objects are counted, and the process ends when a count reaches 0."""
    grid, corner = board("king", 9, 9), np.array([8, 8])

    def counts_after_calls():
        for _ in range(500):
            grid.path(corner - 8, corner)
            grid.set_terrain(np.ones((9, 9), int))
            grid.reachable(corner, corner, search=lg.Search(progress=lambda *_: None))
            lg._native.after_fork()
            with grid.copy() as twin:
                twin.close()
        gc.collect()
        return np.array([sys.getrefcount(each) for each in (None, True, False, 0, 1, b"", ())])

    before = counts_after_calls()
    assert abs(counts_after_calls() - before).max() < 100


def test_help_gives_short_signatures():
    reference = pydoc.render_doc(lg)
    assert "ArrayLike" in reference
    assert "_SupportsArray" not in reference
