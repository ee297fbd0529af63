import assert from "node:assert/strict";
import { test } from "node:test";
import * as leapgrid from "leapgrid";
import { gridOf, refuses, seeded, squaresOf } from "./support.js";

const { Crowd, Flow, Grid, NO_WAY, Search } = leapgrid;
await leapgrid.init();

const ROOM = [".#.", ".#.", "..."];
const at = (x, y) => ({ x, y });

/** A king's costs to one goal, by relaxing every move until nothing changes. */
function naiveField(terrain, side, goal) {
  const costs = terrain.map((_, index) => (index === goal ? 0 : Infinity));
  const apart = (a, b) =>
    Math.max(Math.abs((a % side) - (b % side)), Math.abs(Math.floor(a / side) - Math.floor(b / side)));
  for (let changed = true; changed;) {
    changed = false;
    for (const from of terrain.keys()) {
      for (const to of terrain.keys()) {
        if (!terrain[from] || !terrain[to] || apart(from, to) !== 1 || costs[to] + terrain[to] >= costs[from]) continue;
        costs[from] = costs[to] + terrain[to];
        changed = true;
      }
    }
  }
  return costs;
}

test("paths, distances, fields and flows agree with a naive search", () => {
  const [draw, side] = [seeded(1), 9];
  for (let round = 0; round < 20; round++) {
    const terrain = Array.from({ length: side * side }, () => Math.max(0, draw(7) - 1));
    const goal = draw(terrain.length);
    terrain[goal] = 1;
    const grid = new Grid("king", { x: -4, y: 100, width: side, height: side, terrain });
    const squares = terrain.map((_, index) => at((index % side) - 4, Math.floor(index / side) + 100));
    const [expected, end] = [naiveField(terrain, side, goal), squares[goal]];
    const kept = new Flow();
    assert.ok(kept.update(grid, [end]));
    const open = (costs) =>
      [...costs].filter((_, index) => terrain[index]).map((cost) => (cost === NO_WAY ? Infinity : cost));
    for (const costs of [
      squares.map((start) => grid.path(start, end)?.cost ?? Infinity),
      squares.map((start) => grid.distance(start, end)),
      grid.distances(squares, Array(squares.length).fill(end)),
      grid.field([end]),
      grid.flow([end]).costs,
      kept.next(squares).costs,
    ]) {
      assert.deepEqual(open(costs), open(expected));
    }
  }
});

test("a path is a list of steps, and typed arrays", () => {
  const path = gridOf("wazir", [".3."]).path([0, 0], at(2, 0));
  assert.deepEqual([path.length, path.cost, path.partial], [2, 4, false]);
  assert.deepEqual(path.xy, Int32Array.of(1, 0, 2, 0));
  assert.deepEqual(path.costs, Float64Array.of(3, 4));
  assert.deepEqual(path.at(-1), {
    x: 2,
    y: 0,
    cost: 4,
    jump: false,
    network: 0,
    newTurn: false,
    arrived: false,
    cutOff: false,
  });
  assert.equal(path.at(2), undefined);
});

test("the options of a path", () => {
  const split = gridOf("wazir", ["..#."]);
  assert.equal(split.path([0, 0], [3, 0]), null);
  assert.equal(split.reachable([0, 0], [3, 0]), false);
  assert.equal(split.path([0, 0], [3, 0], { nearest: true }).partial, true);
  assert.deepEqual(squaresOf(split.path([0, 0], [2, 0], { beside: true })), [[1, 0]]);
  const plain = new Grid("wazir", { width: 9, height: 9 });
  assert.equal(plain.path([0, 0], [8, 5], { waypoints: true }).length, 1);
  assert.ok([...plain.path([0, 0], [8, 8], { fewestTurns: true })].every(({ x, y }) => x % 8 === 0 || y % 8 === 0));
});

test("the first steps of a path", () => {
  const row = gridOf("wazir", ["....."]);
  const first = { maxSteps: 2 };
  for (const path of [
    row.path([0, 0], [4, 0], first),
    row.pathToAny([0, 0], [[4, 0]], first),
    row.pathToMask([0, 0], [0, 0, 0, 0, 1], first),
  ]) {
    assert.deepEqual([path.cost, ...path.xy], [2, 1, 0, 2, 0]);
  }
  assert.equal(row.path([0, 0], [4, 0], { maxSteps: 1e12 }).length, 4);
  for (const maxSteps of [1, 300000])
    assert.equal(new Grid("king").path([0, 0], [2e9, 0], { maxSteps }).length, maxSteps);
});

test("goals, masks, ranges and moves", () => {
  const grid = gridOf("wazir", ["....."]);
  assert.equal(grid.pathToAny([1, 0], [{ x: 0, y: 0, cost: 9 }, [4, 0]]).goal, 1);
  assert.equal(grid.pathToAny([1, 0], Int32Array.of(4, 0, 0, 0)).goal, 1);
  assert.equal(grid.pathToAny([1, 0], [[4, 0]], { maxCost: 2 }), null);
  assert.equal(grid.pathToMask([0, 0], [0, 0, 0, 1, 1]).cost, 3);
  assert.deepEqual([...grid.range([0, 0], 2).xy], [0, 0, 1, 0, 2, 0]);
  assert.deepEqual([...grid.moves([2, 0]).xy], [1, 0, 3, 0]);
  assert.deepEqual([...grid.flow([[1, 0]]).next], [1, 1, 1, 2, 3]);
  assert.deepEqual([...gridOf("wazir", ["5.."]).field([[0, 0]], { outward: true, maxCost: 1 })], [0, 1, NO_WAY]);
});

test("blockers, marks and movement points", () => {
  const grid = gridOf("wazir", [".222"]);
  const search = new Search({ marks: [{ x: 1, y: 0, toll: 10 }] });
  const cost = () => grid.distance([0, 0], [3, 0], { search });
  assert.equal(cost(), 16);
  for (const flag of ["blocked", "endOnly", "wall"]) {
    search.updateMarks([{ x: 1, y: 0, [flag]: true }]);
    assert.equal(cost(), Infinity);
  }
  search.setMarks([{ x: 1, y: 0, passOnly: true }]);
  assert.deepEqual([cost(), grid.distance([0, 0], [1, 0], { search })], [6, Infinity]);
  search.setMarks([]);
  search.setMovementPoints({ perTurn: 3 });
  assert.deepEqual(
    [...grid.path([0, 0], [3, 0], { search })].map((step) => step.newTurn),
    [false, true, true],
  );
  search.setMovementPoints({ perTurn: 3, overspend: "last-point" });
  assert.equal(cost(), 5);
  search.setMovementPoints(null);
  search.setBlockers([[2, 0]]);
  assert.equal(cost(), Infinity);
});

test("wormholes keep 64-bit ids, and costs pass 32 bits", () => {
  const grid = new Grid("wazir");
  assert.equal(grid.distance([-(2 ** 31), -(2 ** 31)], [2 ** 31 - 1, 2 ** 31 - 1]), 2 ** 33 - 2);
  const entry = { x: 1, y: 0, id: 2n ** 64n - 1n, network: 2 ** 32 - 1, access: "entry" };
  const exit = { x: 900, y: 0, id: 2 ** 40, network: 2 ** 32 - 1, access: "exit" };
  grid.addWormholes([entry, exit]);
  grid.setWormholeCost(entry.network, 5);
  assert.equal(grid.getWormholeCost(entry.network), 5);
  assert.deepEqual(grid.journey([0, 0], [901, 0]), { cost: 7, jumps: 1, entry, exit });
  assert.deepEqual(grid.nearestWormhole([0, 0]), { ...entry, cost: 1 });
  const { jump, network } = grid.path([0, 0], [901, 0]).at(1);
  assert.deepEqual([jump, network], [true, entry.network]);
  grid.removeWormholes([entry.id]);
  assert.deepEqual(grid.getWormholes(), [exit]);
});

test("edges, shared maps, clones and saves", () => {
  const grid = gridOf("king", [".7."], { corners: "no-cut" });
  const [boat, copy] = [grid.share("wazir"), grid.clone()];
  boat.setCostTable({ 7: 2 });
  assert.deepEqual([boat.getCostTable()[7], boat.distance([0, 0], [2, 0])], [2, 3]);
  grid.setEdges([{ from: [1, 0], to: [2, 0], closed: true, oneWay: true }]);
  assert.deepEqual(boat.getEdges(), [{ from: at(1, 0), to: at(2, 0), closed: true, toll: 0, oneWay: true }]);
  assert.deepEqual(
    [boat.reachable([0, 0], [2, 0]), boat.reachable([2, 0], [0, 0]), copy.reachable([0, 0], [2, 0])],
    [false, true, true],
  );
  grid.setTerrainAt([0, 0], 9);
  const loaded = Grid.load(grid.save());
  assert.deepEqual([loaded.corners, loaded.getTerrainAt([0, 0]), [...loaded.getTerrain()]], ["no-cut", 9, [9, 7, 1]]);
  assert.deepEqual(loaded.bounds, { x: 0, y: 0, width: 3, height: 1 });
  assert.equal(grid.clone("wazir").piece, boat.piece);
  const ring = new Grid("wazir", { width: 9, height: 1, wrap: "x" });
  assert.deepEqual([ring.wrap, ring.distance([0, 0], [8, 0])], ["x", 1]);
});

test("sight", () => {
  const grid = gridOf("king", ROOM, { corners: "no-cut" });
  assert.deepEqual([grid.sees([0, 0], [2, 0]), grid.sees([0, 0], [0, 2])], [false, true]);
  assert.equal(grid.sees([0, 0], [0, 2], { blockers: true, search: new Search({ blockers: [[0, 1]] }) }), false);
  const line = grid.line([0, 0], [2, 0]);
  assert.deepEqual([line.clear, ...line.xy], [false, 1, 0]);
  const plain = new Grid("king", { width: 9, height: 9 });
  assert.deepEqual(
    ["circle", "square", "diamond"].map((reach) => plain.sight([4, 4], 2, { reach }).length),
    [21, 25, 13],
  );
  assert.equal(plain.around({ x: 3, y: 3, width: 2, height: 2 }, { reach: "square" }).length, 12);
  assert.deepEqual([...grid.around([0, 0], { most: 2, eyes: grid }).xy].slice(0, 4), [0, 1, 0, 2]);
});

test("routes, captures and tours", () => {
  const route = new Grid("wazir").route([0, 0], Int32Array.of(9, 0, -1, 0, 3, 0));
  assert.deepEqual(route, { order: Uint32Array.of(1, 2, 0), cost: 11, lowerBound: 11, proved: true });
  assert.equal(new Grid("wazir").route([0, 0], [[9, 0]], { end: [0, 0] }).cost, 18);
  assert.deepEqual(leapgrid.quickKnight(["0 7", "(7, 7)", "7 0"].map(leapgrid.parsePoint)), {
    moves: 15,
    proved: true,
  });
  assert.equal(leapgrid.knightDistance([0, 0], [7, 7]), 6);
  const tour = leapgrid.pieceTour(10, 10, { start: [2, 3] });
  assert.deepEqual([tour.at(0), new Set(squaresOf(tour).map(String)).size], [at(2, 3), 100]);
  assert.match(leapgrid.formatTour(tour, { width: 10, height: 10 }), /100/);
  const [board, search] = [new Grid("knight", { width: 5, height: 5 }), new Search()];
  assert.equal(board.tour({ start: [0, 0] }).length, 25);
  assert.equal(board.tour({ closed: true, search }), null);
  assert.notEqual(search.message, "");
  assert.deepEqual(board.countTours(), { count: 1728, complete: true });
  const { tours } = board.findTours({ clues: [{ x: 0, y: 0, visit: "last" }], limit: Infinity });
  assert.equal(new Set(tours.map(({ xy }) => String(xy))).size, 304);
  assert.deepEqual(tours[303].at(-1), at(0, 0));
  assert.deepEqual(board.findTours({ closed: true }), { tours: [], complete: true });
});

test("crowds and plans", () => {
  const grid = gridOf("wazir", [".....", ".....", "....."]);
  const units = [
    { id: 1, x: 0, y: 0, goal: [4, 0] },
    { id: 2n ** 60n, x: 4, y: 0, goal: [0, 0] },
    { id: 3, x: 2, y: 0, hold: true },
  ];
  const crowd = new Crowd();
  let steps;
  for (let tick = 0; tick < 20; tick++) {
    steps = [...crowd.step(grid, units)];
    steps.forEach(({ x, y }, index) => Object.assign(units[index], { x, y }));
    assert.equal(new Set(squaresOf(units).map(String)).size, 3);
  }
  assert.deepEqual(squaresOf(units).flat(), [4, 0, 0, 0, 2, 0]);
  assert.ok(steps[0].arrived);
  refuses("BAD_ARGUMENT", /unit/, () => crowd.step([grid], [units[0], { ...units[0], id: 9 }]));

  const [starts, ends] = [Int32Array.of(0, 0, 4, 0), Int32Array.of(4, 0, 0, 0)];
  const plan = grid.plan(starts, ends);
  assert.deepEqual([plan.ticks[0].xy, plan.ticks.at(-1).xy, plan.cost], [starts, ends, 10]);
  assert.equal(gridOf("wazir", ["....."]).plan(starts, ends), null);
});

test("a limit of effort, resuming, and an index", () => {
  const [draw, side] = [seeded(2), 200];
  const grid = new Grid("king", {
    width: side,
    height: side,
    terrain: Uint8Array.from({ length: side * side }, () => 1 + draw(9)),
  });
  const ask = (options) => grid.path([0, 0], [side - 1, side - 1], options);
  const [{ cost }, search] = [ask(), new Search({ effort: 20000 })];
  refuses("GAVE_UP", /./, () => ask({ search }));
  assert.ok(search.spent > 0);
  let path;
  for (let calls = 0; !path && calls < 1000; calls++) {
    try {
      path = ask({ search, resume: true });
    } catch (error) {
      assert.equal(error.code, "GAVE_UP");
    }
  }
  assert.equal(path.cost, cost);
  assert.equal(new Flow().update(grid, [[0, 0]], { search }), false);
  assert.deepEqual([grid.prepare({ search }), grid.prepare(), ask().cost], [false, true, cost]);
});

test("a plan resumes only when asked to", () => {
  const grid = new Grid("wazir", { width: 60, height: 60 });
  const [starts, ends] = [0, 59].map((x) => Array.from({ length: 60 }, (_, y) => [x, x ? 59 - y : y]));
  const search = new Search({ effort: 20000 });
  const finishes = (resume) => {
    for (let calls = 0; calls < 300; calls++) {
      try {
        return Boolean(grid.plan(starts, ends, { search, resume }));
      } catch (error) {
        assert.equal(error.code, "GAVE_UP");
      }
    }
    return false;
  };
  assert.deepEqual([finishes(false), finishes(true)], [false, true]);
});
