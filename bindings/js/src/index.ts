import { Flags } from "./abi.js";

export type { Corners, Edge, Wormhole, Wrap } from "./board.js";
export { Crowd, type Unit } from "./crowd.js";
export { type ErrorCode, LeapgridError } from "./errors.js";
export { type FieldOptions, type FlowField, NO_WAY } from "./fields.js";
export { Flow } from "./flow.js";
export { formatTour, knightDistance, parsePoint, pieceTour, quickKnight, version } from "./functions.js";
export { Grid, type GridOptions } from "./grid.js";
export { type Source, init } from "./load.js";
export type { GoalOptions, Journey, MaskOptions, PathOptions } from "./paths.js";
export { pieceProblem } from "./pieces.js";
export type { QueryOptions, ResumeOptions } from "./query.js";
export type { Path, Points, Step, Steps } from "./results.js";
export type { Plan, Route, RouteOptions } from "./routes.js";
export type { Progress } from "./runtime.js";
export { type Mark, type MovementPoints, Search, type SearchOptions } from "./search.js";
export type { AroundOptions, LineOptions, SightOptions } from "./sight.js";
export type { Squares } from "./squares.js";
export type { Clue, PuzzleOptions, TourOptions } from "./tours.js";
export type { GoalList, Id, Point, PointLike, PointList, Rect } from "./values.js";

/** The bits of `Steps.flags`. */
export const StepFlag = Flags.step;

/** What a straight step of "octile" costs on terrain 1. A diagonal one costs 99. */
export const OCTILE_STEP = 70;
