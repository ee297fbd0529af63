/** Paths, distances and ranges. `Grid` documents each. */
import { Flags, type Input, type Output, PREFIX, Size, Status } from "./abi.js";
import { type Wormhole, wormholeAt } from "./board.js";
import { badArgument } from "./errors.js";
import type { OptionNames } from "./options.js";
import type { Query, ResumeOptions } from "./query.js";
import { Path, Steps, costAt } from "./results.js";
import type { GoalList, PointLike, PointList } from "./values.js";
import { costLimit64, flagsOf, goalRecords, integer, pointRecords } from "./values.js";

export interface PathOptions extends ResumeOptions {
  /** If the end cannot be reached, go as near to it as possible. */
  nearest?: boolean;
  /** Stop one move short of the end, which may be a wall or a blocker. */
  beside?: boolean;
  /** Among the cheapest ways, take one with the fewest changes of direction. */
  fewestTurns?: boolean;
  /** Keep only the steps where a unit that walks at any angle must turn. */
  waypoints?: boolean;
  /** Give only the first so many steps or waypoints. The path's `cost` is then theirs. */
  maxSteps?: number;
}

export interface GoalOptions extends Omit<PathOptions, "nearest"> {
  maxCost?: number;
}

export type MaskOptions = Omit<GoalOptions, "beside">;

const SHARED_OPTIONS = ["search", "resume", "fewestTurns", "waypoints", "maxSteps"] as const;
/** @internal */
export const PATH_OPTIONS: OptionNames<PathOptions> = [...SHARED_OPTIONS, "beside", "nearest"];
/** @internal */
export const GOAL_OPTIONS: OptionNames<GoalOptions> = [...SHARED_OPTIONS, "beside", "maxCost"];
/** @internal */
export const MASK_OPTIONS: OptionNames<MaskOptions> = [...SHARED_OPTIONS, "maxCost"];

export interface Journey {
  cost: number;
  jumps: number;
  /** The first wormhole entered and the last one left; null if walking is as cheap. */
  entry: Required<Wormhole> | null;
  exit: Required<Wormhole> | null;
}

function pathFrom(
  query: Query,
  options: PathOptions,
  attempt: (flags: number, ...steps: Output) => number,
): Path | null {
  const { maxSteps = Infinity } = options;
  const most = maxSteps === Infinity ? maxSteps : integer(maxSteps, "maxSteps", 1, Number.MAX_SAFE_INTEGER);
  const flags = flagsOf(options, Flags.path);
  const { status, items } = query.list(
    Size.STEP,
    (steps, capacity, count) => attempt(capacity === most ? flags | PREFIX : flags, steps, capacity, count),
    most,
  );
  return status === Status.UNREACHABLE
    ? null
    : new Path(query.peek(items[0], items[1] * Size.STEP), status === Status.PARTIAL);
}

function stepsFrom(query: Query, attempt: (...steps: Output) => number): Steps {
  const [address, count] = query.list(Size.STEP, attempt).items;
  return new Steps(query.peek(address, count * Size.STEP));
}

/** @internal Two lists of one length. */
export function pairs(query: Query, starts: PointList, ends: PointList): [starts: number, ends: number, count: number] {
  const [from, to] = [pointRecords(starts, "the starts"), pointRecords(ends, "the ends")];
  if (from.count !== to.count) throw badArgument(`there are ${from.count} starts but ${to.count} ends`);
  return [query.records(from)[0], query.records(to)[0], from.count];
}

/** @internal */
export function path(query: Query, start: PointLike, end: PointLike, options: PathOptions): Path | null {
  const [from, to] = [query.point(start, "the start"), query.point(end, "the end")];
  return pathFrom(query, options, (...rest) => query.attempt("lg_grid_path", ...query.on, from, to, ...rest));
}

/** @internal */
export function pathToAny(
  query: Query,
  start: PointLike,
  goals: GoalList,
  options: GoalOptions,
): (Path & { goal: number }) | null {
  const [from, ends, chosen] = [query.point(start, "the start"), query.records(goalRecords(goals)), query.allocate(4)];
  const most = costLimit64(options.maxCost ?? Infinity);
  const found = pathFrom(query, options, (...rest) =>
    query.attempt("lg_grid_path_to_any", ...query.on, from, ...ends, most, ...rest, chosen),
  );
  return found && Object.assign(found, { goal: query.readUint32(chosen) });
}

/** @internal */
export function pathToMask(query: Query, start: PointLike, mask: Input, options: MaskOptions): Path | null {
  const from = query.point(start, "the start");
  const most = costLimit64(options.maxCost ?? Infinity);
  return pathFrom(query, options, (...rest) =>
    query.attempt("lg_grid_path_to_mask", ...query.on, from, ...mask, most, ...rest),
  );
}

/** @internal */
export function journey(query: Query, start: PointLike, end: PointLike): Journey | null {
  const answer = query.allocate(Size.JOURNEY);
  const [from, to] = [query.point(start, "the start"), query.point(end, "the end")];
  const status = query.run("lg_grid_shortest_journey", ...query.on, from, to, answer);
  if (status === Status.UNREACHABLE) return null;
  const words = query.peek(answer, Size.JOURNEY);
  const jumps = costAt(words, 2);
  return {
    cost: costAt(words, 0),
    jumps,
    entry: jumps ? wormholeAt(words, 4) : null,
    exit: jumps ? wormholeAt(words, 10) : null,
  };
}

/** @internal */
export function nearestWormhole(query: Query, from: PointLike): (Required<Wormhole> & { cost: number }) | null {
  const [nearest, cost] = [query.allocate(Size.WORMHOLE), query.allocate(8)];
  const status = query.run("lg_grid_nearest_wormhole", ...query.on, query.point(from, "the start"), nearest, cost);
  if (status === Status.UNREACHABLE) return null;
  return { ...wormholeAt(query.peek(nearest, Size.WORMHOLE), 0), cost: costAt(query.peek(cost, 8), 0) };
}

/** @internal */
export function reachable(query: Query, start: PointLike, end: PointLike): boolean {
  const [from, to] = [query.point(start, "the start"), query.point(end, "the end")];
  return query.run("lg_grid_reachable", ...query.on, from, to) === Status.OK;
}

/** @internal */
export function distances(query: Query, starts: PointList, ends: PointList): Float64Array {
  const [from, to, count] = pairs(query, starts, ends);
  const costs = query.allocate(8 * count);
  query.run("lg_grid_distances", ...query.on, from, to, count, costs);
  const words = query.peek(costs, 8 * count);
  return new Float64Array(count).map((_, index) => costAt(words, 2 * index));
}

/** @internal */
export function range(query: Query, start: PointLike, maxCost: number): Steps {
  const [from, most] = [query.point(start, "the start"), costLimit64(maxCost)];
  return stepsFrom(query, (...squares) => query.attempt("lg_grid_range", ...query.on, from, most, 0, ...squares));
}

/** @internal */
export function moves(query: Query, start: PointLike): Steps {
  const from = query.point(start, "the start");
  return stepsFrom(query, (...steps) => query.attempt("lg_grid_moves", ...query.on, from, ...steps));
}
