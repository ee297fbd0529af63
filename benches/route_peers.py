"""Races routes against CP-SAT to a proof, and against fast-tsp given the same time.

The only argument is the path of the shared library. Rows are printed as bench.h prints them.
"""

import ctypes
import json
import random
import statistics
import sys
import time
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

import fast_tsp
from ortools.sat.python import cp_model

KNOWN_ROUTES = Path(__file__).parent.parent / "core/tests/data/route_optima.jsonl"
FAMILIES = ("uniform", "clustered", "dense")
# CP-SAT is stopped after this long, which can only flatter it.
PATIENCE_SECONDS = 10
TIMES = "\N{MULTIPLICATION SIGN}"

Point = tuple[int, int]
ORIGIN = (0, 0)


@dataclass
class Instance:
    """A knight's route from the origin."""

    name: str
    targets: list[Point]
    is_closed: bool = False


@dataclass
class Answer:
    cost: int
    is_proved: bool
    seconds: float


class Leapgrid:
    """The C library on an infinite knight grid, with temporary memory for each call."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.lg_knight_distance.restype = ctypes.c_uint64
        self.grid = ctypes.c_void_p()
        assert self.library.lg_grid_new(b"knight", None, ctypes.byref(self.grid)) == 0

    def route(self, instance: Instance) -> Answer:
        count = len(instance.targets)
        start = (ctypes.c_int32 * 2)(*ORIGIN)
        end = start if instance.is_closed else None
        targets = (ctypes.c_int32 * (2 * count))(*chain.from_iterable(instance.targets))
        order, route = (ctypes.c_uint32 * count)(), (ctypes.c_uint64 * 2)()
        began = time.process_time()
        status = self.library.lg_grid_route(
            self.grid, None, start, end, targets, ctypes.c_size_t(count), 0, order, route
        )
        seconds = time.process_time() - began
        assert route[0] > 0, status
        return Answer(route[0], status == 0, seconds)

    def legs(self, instance: Instance) -> list[list[int]]:
        """The moves between the origin and the targets. An open route returns for nothing."""
        points = [ORIGIN, *instance.targets]
        legs = [[self.library.lg_knight_distance(*a, *b) for b in points] for a in points]
        if not instance.is_closed:
            for row in legs:
                row[0] = 0
        return legs


def known_instances() -> list[Instance]:
    rows = map(json.loads, KNOWN_ROUTES.read_text().splitlines())
    return [
        Instance(row["name"], [(x, y) for x, y in row["targets"]], row["closed"]) for row in rows
    ]


def fresh_instance(family: str, count: int) -> Instance:
    rng = random.Random(count)

    def within(reach: int) -> Point:
        return rng.randint(-reach, reach), rng.randint(-reach, reach)

    def near(x: int, y: int) -> Point:
        return round(rng.gauss(x, 20_000)), round(rng.gauss(y, 20_000))

    if family == "clustered":
        centres = [within(900_000) for _ in range(count // 10)]
        targets = [near(*rng.choice(centres)) for _ in range(count)]
    else:
        reach = round(1.5 * count**0.5) if family == "dense" else 1_000_000
        targets = [within(reach) for _ in range(count)]
    return Instance(f"{count} fresh {family} targets", targets)


def cp_sat(legs: list[list[int]]) -> Answer:
    """A circuit constraint on one worker. Building the model is not timed."""
    model = cp_model.CpModel()
    nodes = range(len(legs))
    arcs = [(a, b, model.new_bool_var("")) for a in nodes for b in nodes if a != b]
    model.add_circuit(arcs)
    model.minimize(sum(legs[a][b] * used for a, b, used in arcs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = PATIENCE_SECONDS
    began = time.process_time()
    is_proved = solver.solve(model) == cp_model.OPTIMAL
    return Answer(round(solver.objective_value), is_proved, time.process_time() - began)


def fast_tsp_cost(legs: list[list[int]], seconds: float) -> int:
    """Its cost for an open route, which is a round trip through an extra node by the origin."""
    extra = len(legs)
    from_origin = [[legs[0][a], *row[1:]] for a, row in enumerate(legs)]
    # It takes 16 bits. Every target is equally far from the extra node, too far to go twice.
    far = 0xFFFF
    scale = min(1.0, (far - 1) / max(map(max, from_origin)))
    scaled = [[round(cost * scale) for cost in row] + [far] for row in from_origin]
    scaled[0][extra] = 0
    tour = fast_tsp.find_tour([*scaled, [0, *[far] * (extra - 1), 0]], seconds)
    at = tour.index(extra)
    path = tour[at + 1 :] + tour[:at]
    path = path[::-1] if path[-1] == 0 else path
    assert path[0] == 0
    return sum(legs[a][b] for a, b in pairwise(path))


def report(work: str, ours: float, beside: str, figure: str, target: str, is_met: bool) -> None:
    missed = "" if is_met else " **missed**"
    print(f"| {work} | {ours * 1000:.4g} ms | {beside} | {figure} | {target}{missed} |", flush=True)


def race_to_proofs(leapgrid: Leapgrid, instances: list[Instance]) -> None:
    races = [(leapgrid.route(one), cp_sat(leapgrid.legs(one))) for one in instances]
    for ours, theirs in races:
        assert ours.cost == theirs.cost or not (ours.is_proved and theirs.is_proved)
    our_time = statistics.geometric_mean(ours.seconds for ours, _ in races)
    their_time = statistics.geometric_mean(theirs.seconds for _, theirs in races)
    proved = sum(ours.is_proved for ours, _ in races)
    work = f"route, known 20 to 100 targets ({proved} of {len(races)} proved, geometric mean)"
    lead = their_time / our_time
    beside = f"CP-SAT: {their_time * 1000:.4g} ms"
    report(work, our_time, beside, f"{lead:.1f}{TIMES} faster", "≥ 20", lead >= 20)


def race_for_length(leapgrid: Leapgrid, instance: Instance) -> None:
    ours = leapgrid.route(instance)
    theirs = fast_tsp_cost(leapgrid.legs(instance), ours.seconds)
    beside, figure = f"fast-tsp: {theirs} moves", f"{ours.cost / theirs:.5f}{TIMES} its length"
    report(f"route, {instance.name}", ours.seconds, beside, figure, "≤ 1", ours.cost <= theirs)


def main() -> None:
    leapgrid = Leapgrid(sys.argv[1])
    known = known_instances()
    race_to_proofs(leapgrid, [one for one in known if 20 <= len(one.targets) <= 100])
    fresh = [fresh_instance(family, count) for count in (200, 1000) for family in FAMILIES]
    for instance in [one for one in known if len(one.targets) > 100] + fresh:
        race_for_length(leapgrid, instance)


if __name__ == "__main__":
    main()
