import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { Crowd, Flow, Grid, Search, init } from "leapgrid";
import { gridOf, refuses } from "./support.js";

// These tests watch the module's exports, and can make one of them trap.
const instantiate = WebAssembly.instantiate;
let spied;
WebAssembly.instantiate = async (...args) => ({ exports: (spied = { ...(await instantiate(...args)).exports }) });

/** A query that is long enough to report its progress. */
const countTours = (search) => new Grid("knight", { width: 6, height: 6 }).countTours({ search, limit: 100000 });

test("loading", async () => {
  refuses("NOT_LOADED", /init/, () => new Grid("king"));
  for (const source of ["no-such-file.wasm", new Uint8Array(8), new Response("", { status: 404 })]) {
    await assert.rejects(init(source), { code: "LOAD_FAILED" });
  }
  const frontPage = new Response("<!doctype html>", { headers: { "content-type": "text/html" } });
  await assert.rejects(init(frontPage), /gave a web page.*give init\(\) its URL/);
  await Promise.all([init(), init()]);
  assert.equal(new Grid("king").distance([0, 0], [3, 4]), 4);
});

test("bad input names its cause, and loses nothing", () => {
  const grid = gridOf("king", [".2."]);
  refuses("BAD_PIECE", /"knigt" is not a piece: ./, () => new Grid("knigt"));
  refuses("BAD_PIECE", /hexagons/, () => grid.share("hex"));
  refuses("BAD_ARGUMENT", /NUL/, () => new Grid("king\0"));
  refuses("NEEDS_BOUNDS", /width/, () => new Grid("octile"));
  refuses("BAD_ARGUMENT", /height/, () => new Grid("king", { width: 4 }));
  refuses("BAD_ARGUMENT", /options/, () => new Grid("king", 4, 4));
  refuses("BAD_ARGUMENT", /"no-cut"/, () => (grid.corners = "nocut"));
  refuses("BAD_ARGUMENT", /x of the start.*0\.5/, () => grid.path([0.5, 0], [1, 0]));
  refuses("BAD_ARGUMENT", /y of the end/, () => grid.path([0, 0], [1, 2 ** 32]));
  refuses("BAD_ARGUMENT", /the start must be/, () => grid.path(0, 0));
  refuses("BAD_ARGUMENT", /0 to 255, not -1/, () => grid.setTerrain([1, -1, 1]));
  refuses("BAD_ARGUMENT", /3 values, not 2/, () => grid.setTerrain([1, 1]));
  refuses(
    "BAD_ARGUMENT",
    /row 1 of the terrain must have 2 values, not 1/,
    () => new Grid("king", { terrain: [[1, 1], [1]] }),
  );
  refuses("BAD_ARGUMENT", /share a side/, () => grid.setEdges([{ from: [0, 0], to: [2, 0], closed: true }]));
  refuses("BAD_ARGUMENT", /1 starts but 0 ends/, () => grid.distances([[0, 0]], []));
  refuses("BAD_ARGUMENT", /maxCost/, () => grid.range([0, 0], NaN));
  refuses("BAD_ARGUMENT", /Search/, () => grid.path([0, 0], [1, 0], { search: new Flow() }));
  refuses("BAD_ARGUMENT", /Grid/, () => new Crowd().step([grid, new Search()], []));
  refuses("NO_SUCH_WORMHOLE", /id/, () => grid.removeWormholes([1]));
  refuses("BAD_DATA", /saved grid/, () => Grid.load(grid.save().subarray(1)));
  refuses("TOO_LARGE", /squares/, () => new Grid("king", { width: 2 ** 20, height: 2 ** 20 }).field([[0, 0]]));
  assert.equal(grid.distance([0, 0], [2, 0]), 3);
});

test("a handle cannot be used after it is freed", () => {
  const [grid, search, flow, crowd] = [gridOf("king", ["..."]), new Search(), new Flow(), new Crowd()];
  const other = grid.share("wazir");
  for (const handle of [grid, grid, search, flow]) handle.free();
  crowd[Symbol.dispose]();
  refuses("FREED", /grid/, () => grid.path([0, 0], [1, 0]));
  refuses("FREED", /search/, () => other.path([0, 0], [1, 0], { search }));
  refuses("FREED", /flow/, () => flow.next([]));
  refuses("FREED", /crowd/, () => crowd.step(other, []));
  assert.equal(other.distance([0, 0], [2, 0]), 2);
});

test("a handle is freed when it is collected, and only once", async (t) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const settle = async () => {
    for (let round = 0; round < 10; round++) await setImmediate(collect());
  };
  await settle();
  const free = t.mock.method(spied, "lg_search_free");
  (() => {
    for (let i = 0; i < 50; i++) {
      const search = new Search({ progress: () => search.spent });
      if (i % 2) search.free();
    }
  })();
  await settle();
  assert.equal(free.mock.callCount(), 50);
});

test("answers survive the growth of memory, and calls leak none", () => {
  const small = gridOf("king", ["..."]);
  const [path, field, before] = [small.path([0, 0], [2, 0]), small.field([[0, 0]]), spied.memory.buffer.byteLength];
  assert.equal(new Grid("wazir", { width: 1500, height: 1500 }).field([[0, 0]]).at(-1), 2998);
  assert.equal(new Grid("king").range([0, 0], 300).length, 601 * 601);
  const after = spied.memory.buffer.byteLength;
  assert.ok(after > before);
  assert.deepEqual([...path.xy, ...field], [1, 0, 2, 0, 0, 1, 2]);
  for (let i = 0; i < 500; i++) assert.throws(() => small.path([0, 0], [small.moves([1, 0]).length, 9]));
  assert.equal(spied.memory.buffer.byteLength, after);
});

test("a progress callback can cancel, throw or free, but not call the library", () => {
  const reports = [];
  assert.equal(
    countTours(new Search({ effort: 1e9, progress: (...report) => reports.push(report) > 50 })).complete,
    false,
  );
  assert.deepEqual([reports.length, reports[0][1]], [51, 1e9]);
  assert.throws(() => countTours(new Search({ progress: () => JSON.parse("{") })), SyntaxError);
  refuses("IN_CALLBACK", /callback/, () => countTours(new Search({ progress: () => new Grid("king") })));
  const search = new Search({ effort: 1e6, progress: () => search.free() });
  assert.ok(countTours(search).count > 0);
  refuses("FREED", /search/, () => search.spent);
});

test("after a trap nothing answers until a fresh module is loaded", async () => {
  const [grid, other] = [new Grid("king"), new Grid("king")];
  // A pointer past the end of memory makes the module trap, as a panic would.
  const { lg_grid_reachable } = spied;
  spied.lg_grid_reachable = (_, ...args) => lg_grid_reachable(-4096, ...args);
  refuses("CRASHED", /init/, () => grid.reachable([0, 0], [1, 1]));
  refuses("CRASHED", /init/, () => other.path([0, 0], [1, 1]));
  refuses("CRASHED", /init/, () => new Grid("king"));
  await init();
  refuses("CRASHED", /init/, () => other.path([0, 0], [1, 1]));
  other.free();
  assert.equal(new Grid("king").distance([0, 0], [1, 1]), 1);
});

test("in a worker", async () => {
  const code = `import("leapgrid").then(async ({ init, knightDistance }) => {
    await init();
    require("node:worker_threads").parentPort.postMessage(knightDistance([0, 0], [7, 7]));
  })`;
  const worker = new Worker(code, { eval: true });
  assert.equal(await new Promise((resolve, reject) => worker.on("message", resolve).on("error", reject)), 6);
});
