"""Races lg_grid_find_tours against CP-SAT, to solve a puzzle and prove its solution unique.

The puzzles are made as `leapgrid puzzle` makes them. For `0,3+2,2` that would take minutes, so
those are recorded in puzzles.jsonl. They kept each clue that took long to settle, and may have one
to spare: harder ones exist, on which leapgrid's lead is smaller.

The only argument is the path of the shared library. Rows are printed as bench.h prints them.
"""

import ctypes
import json
import random
import statistics
import sys
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ortools.sat.python import cp_model

RECORDED = Path(__file__).with_suffix(".jsonl")
PUZZLES_OF_A_KIND = 4
FIRST_EFFORT = 20_000_000
LG_TOUR_SHUFFLED = 2
LG_GAVE_UP, LG_UNPROVED = 3, 5
TIMES = "\N{MULTIPLICATION SIGN}"

# Squares are numbered row by row, and clues give the square of some visits, counted from 0.
Tour = list[int]
Clues = dict[int, int]


@dataclass(frozen=True)
class Kind:
    name: str
    leaps: tuple[tuple[int, int], ...]
    side: int

    def neighbours(self, square: int) -> list[int]:
        def leap(other: int) -> tuple[int, ...]:
            (y, x), (other_y, other_x) = divmod(square, self.side), divmod(other, self.side)
            return tuple(sorted((abs(x - other_x), abs(y - other_y))))

        return [other for other in range(self.side**2) if leap(other) in self.leaps]


KINDS = (
    Kind("Numbrix", ((0, 1),), 9),
    Kind("Hidato", ((0, 1), (1, 1)), 10),
    Kind("knight", ((1, 2),), 8),
    Kind("`0,3+2,2`", ((0, 3), (2, 2)), 10),
)


class Leapgrid:
    """The C library on the empty board of one kind of puzzle."""

    def __init__(self, path: str, kind: Kind) -> None:
        self.library, self.side = ctypes.CDLL(path), kind.side
        self.grid, self.search = ctypes.c_void_p(), ctypes.c_void_p()
        piece = "+".join(f"{short},{long}" for short, long in kind.leaps).encode()
        bounds = (ctypes.c_int32 * 4)(0, 0, kind.side - 1, kind.side - 1)
        assert self.library.lg_grid_new(piece, bounds, ctypes.byref(self.grid)) == 0
        assert self.library.lg_search_new(ctypes.byref(self.search)) == 0

    def find(self, clues: Clues, limit: int, flags: int = 0) -> tuple[list[Tour], float]:
        """The tours, or none if the effort ran out, and the seconds that they took."""
        rows = [(at % self.side, at // self.side, visit + 1) for visit, at in clues.items()]
        words = (ctypes.c_uint32 * (3 * len(rows)))(*(word for row in rows for word in row))
        area, length, found = self.side**2, ctypes.c_size_t(), ctypes.c_uint64()
        paths = (ctypes.c_int32 * (2 * limit * area))()
        question = (words, ctypes.c_size_t(len(rows)), flags, ctypes.c_uint64(limit))
        answer = (paths, ctypes.c_size_t(limit * area), ctypes.byref(length), ctypes.byref(found))
        began = time.process_time()
        status = self.library.lg_grid_find_tours(self.grid, self.search, *question, *answer)
        seconds = time.process_time() - began
        if status in (LG_GAVE_UP, LG_UNPROVED):
            return [], seconds
        assert status == 0
        squares = [x + y * self.side for x, y in zip(paths[::2], paths[1::2], strict=True)]
        return [squares[nth * area :][:area] for nth in range(found.value)], seconds

    def configure(self, seed: int, effort: int) -> None:
        self.library.lg_search_set_seed(self.search, ctypes.c_uint64(seed))
        self.library.lg_search_set_effort(self.search, ctypes.c_uint64(effort))

    def try_to_make_puzzle(self, chance: random.Random) -> Clues:
        (tour,), _ = self.find({}, 1, LG_TOUR_SHUFFLED)
        clues = dict(enumerate(tour))
        for visit in chance.sample(range(len(tour)), len(tour)):
            del clues[visit]
            tours, _ = self.find(clues, 2)
            if not tours:
                return {}
            if len(tours) > 1:
                clues[visit] = tour[visit]
        return clues

    def make_puzzle(self, seed: int) -> Clues:
        """Leaves the search with its default settings."""
        chance, effort = random.Random(seed), FIRST_EFFORT
        while True:
            self.configure(chance.getrandbits(64), effort)
            if clues := self.try_to_make_puzzle(chance):
                self.configure(0, 0)
                return clues
            effort += effort // 4


class Solutions(cp_model.CpSolverSolutionCallback):
    """Keeps each tour that CP-SAT finds."""

    def __init__(self, visits: list[list[cp_model.IntVar]]) -> None:
        super().__init__()
        self.visits = visits
        self.tours: list[Tour] = []
        self.seconds = 0.0

    def on_solution_callback(self) -> None:
        began = time.process_time()
        self.tours.append([[self.value(on) for on in visit].index(1) for visit in self.visits])
        self.seconds += time.process_time() - began


def cp_sat(kind: Kind, clues: Clues) -> tuple[list[Tour], float]:
    """All tours, by a Boolean for each visit and square. A circuit constraint is far slower.

    Building the model and reading its solutions are not timed.
    """
    model, area = cp_model.CpModel(), kind.side**2
    visits = [[model.new_bool_var("") for _ in range(area)] for _ in range(area)]
    for nth in range(area):
        model.add_exactly_one(visits[nth])
        model.add_exactly_one(visit[nth] for visit in visits)
    for square in range(area):
        neighbours = kind.neighbours(square)
        for one, other in pairwise(visits):
            model.add_bool_or([~one[square], *(other[at] for at in neighbours)])
            model.add_bool_or([~other[square], *(one[at] for at in neighbours)])
    model.add_bool_and(visits[visit][at] for visit, at in clues.items())
    solver, solutions = cp_model.CpSolver(), Solutions(visits)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    began = time.process_time()
    assert solver.solve(model, solutions) == cp_model.OPTIMAL
    return solutions.tours, time.process_time() - began - solutions.seconds


def puzzles(leapgrid: Leapgrid, kind: Kind) -> list[Clues]:
    rows = [json.loads(line) for line in RECORDED.read_text().splitlines()]
    recorded: list[Clues] = [dict(row["clues"]) for row in rows if row["kind"] == kind.name]
    return recorded or [leapgrid.make_puzzle(seed) for seed in range(PUZZLES_OF_A_KIND)]


def race(leapgrid: Leapgrid, kind: Kind, clues: Clues) -> tuple[float, float]:
    (our_tours, ours), (their_tours, theirs) = leapgrid.find(clues, 2), cp_sat(kind, clues)
    assert our_tours == their_tours
    assert len(our_tours) == 1
    return ours, theirs


def report(work: str, races: list[tuple[float, float]], target: int | None = None) -> None:
    ours, theirs = (statistics.geometric_mean(times) for times in zip(*races, strict=True))
    verdict = f"≥ {target}{'' if theirs >= target * ours else ' **missed**'} " if target else ""
    cells = f"{ours * 1000:.3g} ms | CP-SAT: {theirs * 1000:.4g} ms | {theirs / ours:.1f}{TIMES}"
    print(f"| {work} | {cells} faster | {verdict}|", flush=True)


def main() -> None:
    every_race = []
    for kind in KINDS:
        leapgrid = Leapgrid(sys.argv[1], kind)
        races = [race(leapgrid, kind, clues) for clues in puzzles(leapgrid, kind)]
        report(f"solve and prove unique, {kind.name}, {kind.side}{TIMES}{kind.side}", races)
        every_race += races
    report("**solve and prove unique, geometric mean**", every_race, 50)


if __name__ == "__main__":
    main()
