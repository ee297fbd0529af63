/** Runs each view's query, and turns its answer into something to draw. */
import { type Crowd, NO_WAY, type Point } from "leapgrid";
import { muster, startsAndEnds, unitsAt } from "./inputs.js";
import type { Picture, Question, TrailStep } from "./messages.js";
import * as queries from "./queries.js";
import { bodyOf, covered, fits, indexOf, isSame, squareAt } from "./scene.js";
import type { Stopwatch } from "./stopwatch.js";
import type { ViewName } from "./views.js";

export interface Task extends queries.Given, Question {
  crowd: Crowd;
  stopwatch: Stopwatch;
}

const NO_PATH: Picture = { summary: "There is no way from A to B." };

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const trailOf = (start: Point, path: Iterable<TrailStep>): TrailStep[] => [start, ...path];

function proof({ cost, lowerBound, proved }: { cost: number; lowerBound: number; proved: boolean }): string {
  return `Cost ${cost}, ${proved ? "proved the least" : `and none is below ${lowerBound}`}.`;
}

function path(task: Task): Picture {
  const path = task.stopwatch.best(() => queries.path(task));
  if (!path) return NO_PATH;
  const cutOff = path.partial ? "B is cut off. As near as it gets: " : "";
  const scale = task.stepCost === 1 ? "" : ` The cheapest move costs ${task.stepCost}.`;
  return {
    summary: `${cutOff}${counted(path.length, "move")}, cost ${path.cost}.${scale}`,
    trail: trailOf(task.pins[0], path),
  };
}

function waypoints(task: Task): Picture {
  const waypoints = task.stopwatch.best(() => queries.waypoints(task));
  const path = task.grid.path(task.pins[0], task.pins[1]);
  if (!waypoints || !path) return NO_PATH;
  const summary = `${counted(waypoints.length, "waypoint")} for ${counted(path.length, "step")}.`;
  return { summary, dots: [...path], trail: trailOf(task.pins[0], waypoints) };
}

function range(task: Task): Picture {
  const { map, piece } = task.scene;
  const shades = new Map<number, Point & { level: number }>();
  // The cheapest place comes first, so it shades a square that several cover.
  for (const place of task.stopwatch.best(() => queries.range(task))) {
    const level = place.cost / (task.amount * task.stepCost);
    for (const square of covered(bodyOf(piece), place)) {
      if (!shades.has(indexOf(map, square))) shades.set(indexOf(map, square), { ...square, level });
    }
  }
  return { summary: `${counted(shades.size, "square")} within reach.`, shades: [...shades.values()] };
}

function sight(task: Task): Picture {
  const { seen, line } = task.stopwatch.best(() => queries.sight(task));
  const squares = [...seen];
  const isSeen = squares.some((square) => isSame(square, task.pins[1]));
  const ifClear = isSeen ? "A sees B." : "The line to B is clear, but B is too far.";
  const verdict = line.clear ? ifClear : "The line to B is stopped.";
  return { summary: `${counted(squares.length, "square")} in sight. ${verdict}`, seen: squares, dots: [...line] };
}

function turns(task: Task): Picture {
  const path = task.stopwatch.best(() => queries.turns(task));
  if (!path) return { summary: "There is no way from A to B with so few points a turn, or none at all." };
  const trail = trailOf(task.pins[0], path);
  const stops = trail.filter((_, index) => path.at(index)?.newTurn);
  const labels = stops.map(({ x, y }, turn) => ({ x, y, text: String(turn + 1) }));
  return { summary: `${counted(path.length, "move")} in ${counted(stops.length + 1, "turn")}.`, trail, labels };
}

function flow(task: Task): Picture {
  const { costs, next } = task.stopwatch.best(() => queries.flow(task));
  const { map } = task.scene;
  const reached = [...costs.keys()].filter((index) => costs[index] !== NO_WAY);
  const dearest = Math.max(1, ...reached.map((index) => costs[index]));
  return {
    summary: `${counted(reached.length, "square")} with a way to a goal.`,
    shades: reached.map((index) => ({ ...squareAt(map, index), level: costs[index] / dearest })),
    arrows: reached
      .filter((index) => next[index] !== index)
      .map((index) => [squareAt(map, index), squareAt(map, next[index])]),
  };
}

function crowd(task: Task): Picture {
  const before = task.units ?? muster(task.scene);
  const units = unitsAt(before, task.scene);
  const steps = [...task.stopwatch.once(() => queries.crowd(task, task.crowd, units))];
  const arrived = steps.filter((step) => step.arrived).length;
  const room = units.length < task.amount ? " The map has no room for more." : "";
  return {
    summary: `${counted(units.length, "unit")}, ${arrived.toLocaleString("en")} arrived.${room}`,
    ticks: [before, steps.map(({ x, y }) => ({ x, y }))],
  };
}

/** The library counts units from 0, and the board from 1. */
function sharedSquare(places: Point[], verb: string): string | undefined {
  for (const [unit, place] of places.entries()) {
    const first = places.findIndex((other) => isSame(other, place));
    if (first < unit) return `units ${first + 1} and ${unit + 1} ${verb} on the same square`;
  }
  return undefined;
}

function plan(task: Task): Picture {
  const { starts, ends } = startsAndEnds(task.scene);
  const clash = sharedSquare(starts, "start") ?? sharedSquare(ends, "end");
  if (clash) return { summary: `There is no plan: ${clash}.` };
  const plan = task.stopwatch.best(() => queries.plan(task, starts, ends));
  if (!plan) return { summary: `There is no plan: ${task.search.message}.` };
  const moves = plan.ticks.length - 1;
  return {
    summary: `${counted(starts.length, "unit")} in ${counted(moves, "tick")}. ${proof(plan)}`,
    ticks: plan.ticks.map((tick) => [...tick]),
    moves,
  };
}

function route(task: Task): Picture {
  const route = task.stopwatch.best(() => queries.route(task));
  if (!route) return { summary: "No route takes every piece." };
  const [start, ...pieces] = task.pins;
  const trail: TrailStep[] = [start];
  const labels = [...route.order].map((piece, rank) => {
    trail.push(...(task.grid.path(trail[trail.length - 1], pieces[piece]) ?? []));
    return { ...pieces[piece], text: String(rank + 1), move: trail.length - 1 };
  });
  const moves = trail.length - 1;
  return {
    summary: `${counted(pieces.length, "capture")} in ${counted(moves, "move")}. ${proof(route)}`,
    trail,
    labels,
    moves,
  };
}

function tour(task: Task): Picture {
  const tour = task.stopwatch.best(() => queries.tour(task));
  if (!tour) return { summary: `There is no tour: ${task.search.message}.` };
  const labels = [...tour].map((square, move) => ({ ...square, text: String(move + 1), move })).slice(1);
  return { summary: `A tour of ${counted(tour.length, "square")}.`, trail: [...tour], labels, moves: tour.length - 1 };
}

const PICTURES: Record<ViewName, (task: Task) => Picture> = {
  path,
  waypoints,
  turns,
  range,
  flow,
  sight,
  crowd,
  plan,
  route,
  tour,
};

/** The views in which the piece sets out from A. */
const FROM_A: ViewName[] = ["path", "waypoints", "turns", "range", "route"];

export function pictureOf(task: Task): Picture {
  const { view, map, piece } = task.scene;
  const picture = PICTURES[view](task);
  const isStuck = FROM_A.includes(view) && !fits(map, bodyOf(piece), task.pins[0]);
  return isStuck ? { summary: "The piece does not fit at A: a wall or the board's edge is in the way." } : picture;
}
