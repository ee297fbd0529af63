import { Flags, MAX_TOLL, OVERSPENDS } from "./abi.js";
import { badArgument } from "./errors.js";
import { withFrame } from "./frame.js";
import { Handle } from "./handle.js";
import { type OptionNames, checkOptions } from "./options.js";
import type { Progress } from "./runtime.js";
import type { Point, PointList, Records } from "./values.js";
import { amount, choice, flagsOf, integer, pointRecords, pointWords, recordsOf, uint64 } from "./values.js";

/** What is true of a square for one search only. */
export interface Mark extends Point {
  /** Paid for landing here. */
  toll?: number;
  /** No move lands here. */
  blocked?: boolean;
  /** An ally: a way may pass, but not end here. */
  passOnly?: boolean;
  /** A zone of control: a way that gets here goes no further. */
  endOnly?: boolean;
  /** A trial building. */
  wall?: boolean;
}

export interface MovementPoints {
  perTurn: number;
  /** What the first turn has; by default `perTurn`. */
  left?: number;
  /** When a move may cost more than is left; by default never. */
  overspend?: (typeof OVERSPENDS)[number];
}

export interface SearchOptions {
  seed?: number | bigint;
  effort?: number;
  blockers?: PointList;
  marks?: Iterable<Mark>;
  movementPoints?: MovementPoints;
  progress?: Progress;
}

const SEARCH_OPTIONS: OptionNames<SearchOptions> = [
  "blockers",
  "marks",
  "movementPoints",
  "effort",
  "seed",
  "progress",
];

/** The settings and scratch memory of queries, for use with any grid. Pass it as the `search` option. */
export class Search extends Handle {
  /** @internal */
  progress: Progress | undefined;

  constructor(options: SearchOptions = {}) {
    checkOptions(options, SEARCH_OPTIONS);
    const { seed, effort, blockers, marks, movementPoints, progress } = options;
    const address = withFrame((frame) => frame.result((search) => frame.run("lg_search_new", search)));
    super("search", address, "lg_search_free");
    if (seed !== undefined) this.setSeed(seed);
    if (effort !== undefined) this.setEffort(effort);
    if (blockers) this.setBlockers(blockers);
    if (marks) this.setMarks(marks);
    if (movementPoints) this.setMovementPoints(movementPoints);
    if (progress) this.setProgress(progress);
  }

  /** The effort that the last query spent. */
  get spent(): number {
    return withFrame((frame) => Number(frame.runtime.call("lg_search_spent", this.address)));
  }

  /** Why the last query had no complete answer, such as the proof that there is no tour; else "". */
  get message(): string {
    return withFrame((frame) => frame.readText(frame.runtime.call("lg_search_message", this.address)));
  }

  /** Varies tours, routes and plans. */
  setSeed(seed: number | bigint): void {
    withFrame((frame) => frame.run("lg_search_set_seed", this.address, uint64(seed, "the seed")));
  }

  /** The work units, of roughly 10 ns natively, that a query may spend. 0 restores the default. */
  setEffort(units: number): void {
    const effort = BigInt(Math.ceil(Math.min(amount(units, "the effort"), Number.MAX_SAFE_INTEGER)));
    withFrame((frame) => frame.run("lg_search_set_effort", this.address, effort));
  }

  /** A function to call at short intervals during a long query. It must not call leapgrid. */
  setProgress(progress: Progress | null): void {
    if (progress !== null && typeof progress !== "function") throw badArgument("progress must be a function or null");
    withFrame((frame) =>
      frame.run("lg_search_set_progress", this.address, progress ? frame.runtime.call("js_progress") : 0, 0),
    );
    this.progress = progress ?? undefined;
  }

  /** Replaces the squares, such as other units, that no move may land on. */
  setBlockers(squares: PointList): void {
    withFrame((frame) =>
      frame.run("lg_search_set_blockers", this.address, ...frame.records(pointRecords(squares, "the blockers"))),
    );
  }

  /** Replaces all marks. */
  setMarks(marks: Iterable<Mark>): void {
    withFrame((frame) => frame.run("lg_search_set_marks", this.address, ...frame.records(markRecords(marks))));
  }

  /** Replaces the marks on these squares only. A bare `{x, y}` clears its square. */
  updateMarks(marks: Iterable<Mark>): void {
    withFrame((frame) => frame.run("lg_search_update_marks", this.address, ...frame.records(markRecords(marks))));
  }

  /** Makes paths, ranges and distances count turns; null for none. */
  setMovementPoints(points: MovementPoints | null): void {
    if (points) checkOptions(points, ["perTurn", "left", "overspend"]);
    const perTurn = points ? integer(points.perTurn, "perTurn", 1, 2 ** 32 - 1) : 0;
    const left = integer(points?.left ?? perTurn, "left", 0, perTurn);
    const rule = choice(points?.overspend ?? "never", "overspend", OVERSPENDS);
    withFrame((frame) => frame.run("lg_search_set_movement_points", this.address, perTurn, left, rule));
  }
}

function markRecords(marks: Iterable<Mark>): Records {
  return recordsOf(marks, "the marks", (mark) => [
    ...pointWords(mark, "a mark"),
    integer(mark.toll ?? 0, "a mark's toll", 0, MAX_TOLL),
    flagsOf(mark, Flags.mark),
  ]);
}
