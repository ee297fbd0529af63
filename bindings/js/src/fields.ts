/** Fields and flows. `Grid` documents each. */
import { Flags, UINT32_MAX } from "./abi.js";
import type { OptionNames } from "./options.js";
import type { Query, ResumeOptions } from "./query.js";
import { type GoalList, type PointList, costLimit32, flagsOf, goalRecords, pointRecords } from "./values.js";

/** In a field or a flow, the value of a square with no way. */
export const NO_WAY: number = UINT32_MAX;

export interface FieldOptions extends ResumeOptions {
  maxCost?: number;
  /** Give the cost from the goals, rather than to them. */
  outward?: boolean;
}

/** @internal */
export const FIELD_OPTIONS: OptionNames<FieldOptions> = ["search", "resume", "maxCost", "outward"];

/** Both arrays are row by row, and hold `NO_WAY` where there is none. */
export interface FlowField {
  costs: Uint32Array;
  /** The index of the square to go to; on a goal, its own. */
  next: Uint32Array;
}

/** @internal */
export function limitAndFlags(options: FieldOptions): [maxCost: number, flags: number] {
  return [costLimit32(options.maxCost ?? Infinity), flagsOf(options, Flags.field)];
}

/** @internal */
export function field(query: Query, squares: number, goals: PointList, options: FieldOptions): Uint32Array {
  const costs = query.allocate(4 * squares);
  query.run(
    "lg_grid_field",
    ...query.on,
    ...query.records(pointRecords(goals, "the goals")),
    ...limitAndFlags(options),
    costs,
    squares,
  );
  return query.readUint32s(costs, squares);
}

/** @internal */
export function flow(query: Query, squares: number, goals: GoalList, options: FieldOptions): FlowField {
  const [costs, next] = [query.allocate(4 * squares), query.allocate(4 * squares)];
  query.run(
    "lg_grid_flow",
    ...query.on,
    ...query.records(goalRecords(goals)),
    ...limitAndFlags(options),
    costs,
    next,
    squares,
  );
  return { costs: query.readUint32s(costs, squares), next: query.readUint32s(next, squares) };
}
