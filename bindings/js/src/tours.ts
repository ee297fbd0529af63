/** Tours and puzzles. `Grid` documents each. */
import { CLUE_VISITS, Flags, type Input, Size, Status } from "./abi.js";
import { badArgument } from "./errors.js";
import type { OptionNames } from "./options.js";
import type { Query, QueryOptions } from "./query.js";
import { type Points, costAt } from "./results.js";
import type { Point, PointLike, PointList } from "./values.js";
import { choice, flagsOf, integer, limit64, pointRecords, pointWords, recordsOf } from "./values.js";

interface TourKind extends QueryOptions {
  /** The last square is one leap from the first. */
  closed?: boolean;
  /** Mix the tour well, so that seeds give varied ones. */
  shuffled?: boolean;
}

export interface TourOptions extends TourKind {
  start?: PointLike;
  /** The first squares, in place of `start`. */
  opening?: PointList;
}

export interface Clue extends Point {
  /** The square's number from 1, or the last square, or one of those to meet in the order given. */
  visit: number | keyof typeof CLUE_VISITS;
}

export interface PuzzleOptions extends TourKind {
  clues?: Iterable<Clue>;
  /** The most to find. */
  limit?: number;
}

/** @internal */
export const TOUR_OPTIONS: OptionNames<TourOptions> = ["search", "closed", "shuffled", "start", "opening"];
/** @internal */
export const PUZZLE_OPTIONS: OptionNames<PuzzleOptions> = ["search", "closed", "shuffled", "clues", "limit"];

/** The points that a first try has room for. */
const FIRST_CAPACITY = 1 << 22;

/** @internal */
export function tour(query: Query, options: TourOptions): Points | null {
  const { start } = options;
  if (start && options.opening) throw badArgument("a tour takes a start or an opening, not both");
  const opening: Input = start
    ? [query.point(start, "the start"), 1]
    : query.records(pointRecords(options.opening ?? [], "the opening"));
  const { status, items } = query.list(Size.POINT, (...path) =>
    query.attempt("lg_grid_tour", ...query.on, ...opening, flagsOf(options, Flags.tour), ...path),
  );
  return status === Status.OK ? query.readPoints(...items) : null;
}

function clueWords(clue: Clue): number[] {
  const { visit } = clue;
  if (typeof visit === "string") choice(visit, "a clue's visit, unless a number,", Object.keys(CLUE_VISITS));
  const word = typeof visit === "string" ? CLUE_VISITS[visit] : integer(visit, "a clue's visit", 1, 2 ** 31);
  return [...pointWords(clue, "a clue"), word];
}

/** Gives a function that runs the search with room for so many points. */
function puzzle(query: Query, options: PuzzleOptions, limit: number) {
  const clues = query.records(recordsOf(options.clues ?? [], "the clues", clueWords, 1));
  const [flags, most] = [flagsOf(options, Flags.tour), limit64(limit, "the limit")];
  const [length, found] = [query.allocate(4), query.allocate(8)];
  return (capacity: number): { paths: number; length: number; count: number; complete: boolean } => {
    const paths = capacity && query.allocate(capacity * Size.POINT);
    const status = query.run("lg_grid_find_tours", ...query.on, ...clues, flags, most, paths, capacity, length, found);
    const complete = status === Status.OK || status === Status.NO_TOUR;
    return { paths, length: query.readUint32(length), count: costAt(query.peek(found, 8), 0), complete };
  };
}

/** @internal */
export function findTours(
  query: Query,
  squares: number,
  options: PuzzleOptions,
): { tours: Points[]; complete: boolean } {
  const limit = options.limit ?? 1;
  const solve = puzzle(query, options, limit);
  let capacity = Math.max(squares, Math.min(limit * squares, FIRST_CAPACITY));
  let found = solve(capacity);
  if (found.count * found.length > capacity) found = solve((capacity = found.count * found.length));
  const { paths, length, count, complete } = found;
  // A second try may find more than the first, if a callback cancelled that one.
  const kept = count && Math.min(count, Math.floor(capacity / length));
  const tours = Array.from({ length: kept }, (_, index) =>
    query.readPoints(paths + index * length * Size.POINT, length),
  );
  return { tours, complete: complete && kept === count };
}

/** @internal */
export function countTours(query: Query, options: PuzzleOptions): { count: number; complete: boolean } {
  const { count, complete } = puzzle(query, options, options.limit ?? Infinity)(0);
  return { count, complete };
}
