"""Races the Python package against python-tcod on calls so short that the binding is their cost.

The only argument is the path of the shared library. The package is built from the static library
beside it. Rows are printed as bench.h prints them.
"""

import importlib
import os
import signal
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path

TIMES = "\N{MULTIPLICATION SIGN}"
WIDTH, HEIGHT = 80, 50
START, END = (10, 10), (18, 13)


def install(library: Path, folder: str) -> Any:
    environment = {**os.environ, "LEAPGRID_STATIC_LIBRARY": str(library)}
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    root = Path(__file__).parent.parent
    subprocess.run([*pip, root], env=environment, stdout=sys.stderr, check=True)
    sys.path.insert(0, folder)
    return importlib.import_module("leapgrid")


def best_times(*calls: Callable[[], object]) -> list[float]:
    """Microseconds a call. The calls take turns, so that they meet the same noise."""
    repeats = 200
    rounds = [[timeit.timeit(call, number=repeats) for call in calls] for _ in range(250)]
    return [min(times) / repeats * 1e6 for times in zip(*rounds, strict=True)]


def report(work: str, ours: str, beside: str, figure: str, target: str, is_met: bool) -> None:
    missed = "" if is_met else " **missed**"
    print(f"| Python: {work} | {ours} | {beside} | {figure} | ≤ {target}{missed} |", flush=True)


def race_tcod(leapgrid: Any) -> None:
    costs = (np.random.default_rng(1).random((HEIGHT, WIDTH)) > 0.2).astype(np.uint8)
    costs[START[::-1]] = costs[END[::-1]] = 1
    grid = leapgrid.Grid("king", ((0, 0), (WIDTH - 1, HEIGHT - 1)))
    grid.set_terrain(costs)
    peer = tcod.path.AStar(costs.T.copy(), diagonal=1)
    steps = len(grid.path(START, END).steps)
    assert steps == len(peer.get_path(*START, *END))

    def edit_twice() -> None:
        grid.set_terrain([[0]], ((40, 30), (40, 30)))
        grid.set_terrain([[1]], ((40, 30), (40, 30)))

    theirs, path, two_edits = best_times(
        lambda: peer.get_path(*START, *END), lambda: grid.path(START, END), edit_twice
    )
    for work, ours, target in (
        (f"path of {steps} steps on {WIDTH}{TIMES}{HEIGHT} with 20% walls", path, 1),
        ("building or clearing one wall there", two_edits / 2, 0.33),
    ):
        beside, figure = f"python-tcod's path: {theirs:.3g} µs", ours / theirs
        its_time = f"{figure:.2f}{TIMES} its time"
        report(work, f"{ours:.3g} µs", beside, its_time, f"{target:g}", figure <= target)


def time_ctrl_c(leapgrid: Any) -> None:
    targets = np.random.default_rng(1).integers(0, 5000, (3000, 2))
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    slowest = 0.0
    for delay in np.linspace(0.01, 0.2, 12):
        due = time.perf_counter() + delay
        try:
            signal.setitimer(signal.ITIMER_REAL, delay)
            leapgrid.quick_knight(targets)
        except KeyboardInterrupt:
            slowest = max(slowest, (time.perf_counter() - due) * 1000)
        else:
            raise AssertionError("the route was not interrupted")
    work = "Ctrl-C during a route, slowest of 12"
    report(work, "", "", f"{slowest:.0f} ms", "100", slowest <= 100)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        leapgrid = install(Path(sys.argv[1]).with_suffix(".a"), folder)
        race_tcod(leapgrid)
        time_ctrl_c(leapgrid)


if __name__ == "__main__":
    main()
