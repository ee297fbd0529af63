// What people write by mistake, or in a way of their own. It must work, or be refused with its cause.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Crowd, Flow, Grid, Search, formatTour, init, parsePoint, pieceTour } from "leapgrid";
import { gridOf, refuses } from "./support.js";

await init();
const grid = new Grid("wazir", { width: 5, height: 4 });
const [a, b] = [
  { x: 0, y: 0 },
  { x: 4, y: 0 },
];

/** Each call that takes options, as a function of them. */
const CALLS = [
  ...["path", "distance", "journey", "reachable", "line", "sees"].map((name) => (options) => grid[name](a, b, options)),
  ...["pathToAny", "route"].map((name) => (options) => grid[name](a, [b], options)),
  ...["distances", "plan"].map((name) => (options) => grid[name]([a], [b], options)),
  ...["range", "sight"].map((name) => (options) => grid[name](a, 2, options)),
  ...["nearestWormhole", "moves", "around"].map((name) => (options) => grid[name](a, options)),
  ...["field", "flow"].map((name) => (options) => grid[name]([a], options)),
  ...["prepare", "tour", "findTours", "countTours"].map((name) => (options) => grid[name](options)),
  (options) => grid.pathToMask(a, new Uint8Array(20), options),
  (options) => new Flow().update(grid, [a], options),
  (options) => new Crowd().step(grid, [], options),
  (options) => new Grid("king", options),
  (options) => new Search(options),
  (options) => pieceTour(5, 5, options),
];

test("no call ignores an option", () => {
  for (const call of CALLS) {
    refuses("BAD_ARGUMENT", /no option "serch"; it takes \{ \w/, () => call({ serch: 1 }));
    for (const options of [null, true, "knight", [a], () => {}])
      refuses("BAD_ARGUMENT", /the options must be an object/, () => call(options));
    call({ serch: undefined });
  }
  refuses("BAD_ARGUMENT", /no option "blockers"/, () => grid.path(a, b, { blockers: [[1, 0]] }));
  refuses("BAD_ARGUMENT", /no option "beside"/, () => grid.distance(a, b, { beside: true }));
  refuses("BAD_ARGUMENT", /to a Search/, () => grid.sees(a, b, { blockers: [[1, 0]] }));
  refuses("BAD_ARGUMENT", /not both/, () => grid.tour({ start: a, opening: [b] }));
  refuses("BAD_ARGUMENT", /perTurn.*not 5/, () => new Search({ movementPoints: 5 }));
  const search = new Search({ blockers: [[1, 0]] });
  assert.deepEqual([grid.distance(a, b, search), grid.path(a, b, search).cost], [6, 6]);
});

test("a square off the board is named", () => {
  const off = { x: 5, y: -1 };
  for (const [name, call] of [
    ["start", () => grid.range(off, 1)],
    ["end", () => grid.path(a, off)],
    ["ends", () => grid.distances([a, a], Int32Array.of(1, 1, 5, -1))],
    ["goals", () => grid.flow([{ ...a, cost: 99 }, off])],
    ["targets", () => grid.route(a, [b, off])],
    ["eye", () => grid.sight(off, 1)],
    ["area", () => grid.around(off)],
    ["area", () => grid.setTerrainAt(off, 1)],
    ["area", () => grid.getTerrainAt(off)],
    ["clues", () => grid.findTours({ clues: [{ ...off, visit: 1 }] })],
    ["edges", () => grid.setEdges([{ from: b, to: off }])],
    ["wormholes", () => grid.addWormholes([{ ...a, id: 99 }, off])],
    ["start", () => pieceTour(5, 4, { start: off })],
    ["tour", () => formatTour([off], grid.bounds)],
  ]) {
    refuses("OUT_OF_BOUNDS", RegExp(`^the ${name}: .5, -1. is off the board, which runs from .0, 0. to .4, 3.$`), call);
  }
});

test("a bad value is shown, with its place", () => {
  refuses("BAD_ARGUMENT", /terrain at \[1\]\[0\].*not 300/, () => new Grid("king", { terrain: [[1], [300]] }));
  refuses("BAD_ARGUMENT", /3 rows of 1, not 1/, () => new Grid("king", { width: 1, height: 3, terrain: [[1, 1, 1]] }));
  refuses("BAD_ARGUMENT", /rows of numbers/, () => new Grid("king", { terrain: ["..", ".#"] }));
  refuses("BAD_ARGUMENT", /0 to 255, not true/, () => grid.setTerrainAt(a, true));
  refuses("BAD_ARGUMENT", /not "grass"/, () => grid.setCostTable({ grass: 1 }));
  refuses("BAD_ARGUMENT", /not an array of 3/, () => grid.pathToAny(a, [[1, 1, 9]]));
  refuses("BAD_ARGUMENT", /not 1n/, () => grid.moves([1n, 0]));
  refuses("BAD_ARGUMENT", /piece must be a string, not 8/, () => new Grid(8, 8));
  refuses("BAD_ARGUMENT", /"in-order", not "first"/, () => grid.findTours({ clues: [{ ...a, visit: "first" }] }));
  refuses("TOO_LARGE", /at most 268435456 squares/, () => new Grid("octile", { width: 1e5, height: 1e5 }));
  refuses("BAD_PIECE", /"knigt" is not a piece: ./, () => pieceTour(5, 5, { piece: "knigt" }));
  refuses("UNSUPPORTED", /rides/, () => pieceTour(5, 5, { piece: "rook" }));
  refuses("BAD_POINT", /"a1"/, () => parsePoint("a1"));
});

test("a limit of cost or effort may be fractional or huge", () => {
  const row = gridOf("wazir", ["....."]);
  for (const [maxCost, squares] of [
    [2.9, 3],
    [Number.MAX_SAFE_INTEGER, 5],
    [Number.MAX_VALUE, 5],
  ]) {
    assert.equal(row.range(a, maxCost).length, squares);
    assert.equal(row.field([a], { maxCost }).filter((cost) => cost < 5).length, squares);
    assert.equal(row.pathToAny(a, [b], { maxCost }) !== null, squares === 5);
  }
  // Rounded down, it would be no limit.
  refuses("GAVE_UP", /./, () =>
    new Grid("knight", { width: 200, height: 200 }).field([a], { search: new Search({ effort: 0.5 }) }),
  );
});

test("masks of booleans, and typed arrays from anywhere", () => {
  const row = gridOf("wazir", ["..."]);
  assert.deepEqual([row.pathToMask(a, [[false, false, true]]).cost, row.pathToMask(a, [0, 256, 0]).cost], [2, 1]);
  assert.equal(row.distance(a, row.path(a, [2, 0]).xy.subarray(2)), 2);
  const foreign = runInNewContext("({ Int32Array, Uint8Array })");
  assert.deepEqual([...row.flow(foreign.Int32Array.of(2, 0)).costs], [2, 1, 0]);
  const saved = foreign.Uint8Array.from(row.save());
  for (const bytes of [saved, saved.buffer]) assert.deepEqual(Grid.load(bytes).bounds, row.bounds);
});

test("a handle is no plain object, which Vue would wrap in a proxy", () => {
  assert.equal(Object.prototype.toString.call(grid), "[object leapgrid grid]");
});
