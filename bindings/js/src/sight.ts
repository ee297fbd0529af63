/** Fields of view, lines of sight and places to stand. `Grid` documents each. */
import { Flags, REACHES, Size, Status } from "./abi.js";
import { Board } from "./board.js";
import { badArgument } from "./errors.js";
import { addressOf } from "./handle.js";
import type { OptionNames } from "./options.js";
import type { Query, QueryOptions } from "./query.js";
import { Points } from "./results.js";
import { type PointLike, type Rect, choice, flagsOf, limit32, squareRect, uint32 } from "./values.js";

export interface LineOptions extends QueryOptions {
  /** The search's blockers are opaque too, as for a line of fire. */
  blockers?: boolean;
}

export interface ReachOptions extends LineOptions {
  /** How distance is measured; by default in a circle. Hexagons always count steps. */
  reach?: (typeof REACHES)[number];
}

export interface SightOptions extends ReachOptions {
  /** Also give the walls beside what is seen, to draw a room whole. */
  litWalls?: boolean;
}

export interface AroundOptions extends ReachOptions {
  /** The least and the greatest distance from the area. They are 1, and `least`, by default. */
  least?: number;
  most?: number;
  /** A grid on which the unit must also see the area. */
  eyes?: Board;
}

/** @internal */
export const LINE_OPTIONS: OptionNames<LineOptions> = ["search", "blockers"];
/** @internal */
export const SIGHT_OPTIONS: OptionNames<SightOptions> = [...LINE_OPTIONS, "reach", "litWalls"];
/** @internal */
export const AROUND_OPTIONS: OptionNames<AroundOptions> = [...LINE_OPTIONS, "reach", "least", "most", "eyes"];

function sightFlags(options: SightOptions): number {
  if (typeof options.blockers === "object")
    throw badArgument("blockers is true or false here: give the squares to a Search");
  return choice(options.reach ?? "circle", "reach", REACHES) | flagsOf(options, Flags.sight);
}

/** @internal */
export function sight(query: Query, eye: PointLike, radius: number, options: SightOptions): Points {
  const [from, reach] = [query.point(eye, "the eye"), limit32(radius, "the radius")];
  const { items } = query.list(Size.POINT, (...squares) =>
    query.attempt("lg_grid_sight", ...query.on, from, reach, sightFlags(options), ...squares),
  );
  return query.readPoints(...items);
}

function lineArguments(query: Query, start: PointLike, end: PointLike, options: LineOptions): [number, number, number] {
  return [query.point(start, "the start"), query.point(end, "the end"), sightFlags(options)];
}

/** @internal */
export function line(
  query: Query,
  start: PointLike,
  end: PointLike,
  options: LineOptions,
): Points & { clear: boolean } {
  const args = lineArguments(query, start, end, options);
  const { status, items } = query.list(Size.POINT, (...squares) =>
    query.attempt("lg_grid_line", ...query.on, ...args, ...squares),
  );
  return Object.assign(query.readPoints(...items), { clear: status === Status.OK });
}

/** @internal */
export function sees(query: Query, start: PointLike, end: PointLike, options: LineOptions): boolean {
  return query.run("lg_grid_line", ...query.on, ...lineArguments(query, start, end, options), 0, 0, 0) === Status.OK;
}

/** @internal */
export function around(query: Query, area: Rect | PointLike, options: AroundOptions): Points {
  const isRect = "width" in Object(area);
  const rect = query.rect(isRect ? (area as Rect) : squareRect(area, "the area"), "the area");
  const least = uint32(options.least ?? 1, "least");
  const most = limit32(options.most ?? least, "most");
  const eyes = options.eyes ? addressOf(options.eyes, Board, "eyes must be a Grid") : 0;
  const [address, count] = query.list(Size.GOAL, (...places) =>
    query.attempt("lg_grid_around", ...query.on, rect, least, most, eyes, sightFlags(options), ...places),
  ).items;
  // Each place is x, y and a cost of 0.
  return new Points(query.peek(address, count * Size.GOAL).filter((_, word) => word % 3 < 2));
}
