/** All calls to leapgrid run here, so that the page never waits for one. */
import { Crowd, Grid, LeapgridError, Search, init } from "leapgrid";
import { portalsOf, thinWallsOf } from "./inputs.js";
import type { Outcome, Question, Reply } from "./messages.js";
import { pictureOf } from "./pictures.js";
import { stepCostOf } from "./queries.js";
import type { Scene } from "./scene.js";
import { Stopwatch } from "./stopwatch.js";

/** A query is timed again while this lasts. A view's first run includes compiling its code, so it gets longer. */
const BUDGET_MS = 8;
const FIRST_BUDGET_MS = 400;
const PROGRESS_MS = 100;

interface World {
  key: string;
  grid: Grid;
  stepCost: number;
}

const viewsRun = new Set<string>();
let world: World | undefined;
let crowd: Crowd | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

/** Keeps the grid while the map and the piece stay the same, so that a crowd keeps its ways. */
function worldOf(scene: Scene): World {
  const { piece, corners, map } = scene;
  const key = JSON.stringify([piece, corners, { ...map, terrain: map.terrain.join("") }]);
  if (world?.key === key) return world;
  const { width, height, terrain } = map;
  const [portals, stepCost] = [portalsOf(scene), stepCostOf(piece)];
  const grid = new Grid(piece, { width, height, terrain, corners });
  grid.setEdges(thinWallsOf(scene));
  grid.addWormholes(portals);
  for (const { network } of portals) grid.setWormholeCost(network, stepCost);
  world?.grid.free();
  return (world = { key, grid, stepCost });
}

function reportingSearch(): Search {
  let reported = performance.now();
  const progress = (spent: number, allowed: number): void => {
    if (performance.now() - reported < PROGRESS_MS) return;
    reported = performance.now();
    reply({ kind: "progress", share: spent / allowed });
  };
  return new Search({ progress });
}

function answer(question: Question): Outcome {
  const { view, pins, amount } = question.scene;
  const stopwatch = new Stopwatch(viewsRun.has(view) ? BUDGET_MS : FIRST_BUDGET_MS);
  viewsRun.add(view);
  if (!crowd || !question.units) {
    crowd?.free();
    crowd = new Crowd();
  }
  const search = reportingSearch();
  try {
    const picture = pictureOf({ ...question, ...worldOf(question.scene), pins, amount, search, crowd, stopwatch });
    return { kind: "answer", picture, milliseconds: stopwatch.milliseconds };
  } finally {
    search.free();
  }
}

function explain(error: unknown): string {
  if (!(error instanceof LeapgridError)) return `Something went wrong: ${String(error)}`;
  if (error.code === "GAVE_UP") return "The search gave up without an answer. There may still be one.";
  if (error.code === "UNSUPPORTED") return `This view cannot use this piece or map: ${error.message}.`;
  return `${error.message[0].toUpperCase()}${error.message.slice(1)}.`;
}

onmessage = async ({ data }: MessageEvent<Question>) => {
  try {
    await init();
    reply(answer(data));
  } catch (error) {
    if (error instanceof LeapgridError && error.code === "CRASHED") world = crowd = undefined;
    reply({ kind: "problem", message: explain(error) });
  }
};
