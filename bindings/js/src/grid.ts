import { MAX_SQUARES, Status, WRAPS } from "./abi.js";
import { Board, type Corners, type Wormhole, type Wrap } from "./board.js";
import { badArgument } from "./errors.js";
import * as fields from "./fields.js";
import { type Frame, withFrame } from "./frame.js";
import { type OptionNames, checkOptions } from "./options.js";
import { pieceText } from "./pieces.js";
import * as paths from "./paths.js";
import { Query, type QueryOptions, type ResumeOptions } from "./query.js";
import type { Path, Points, Steps } from "./results.js";
import * as routes from "./routes.js";
import * as sight from "./sight.js";
import { type Squares, bytesOf, isRows, maskByte } from "./squares.js";
import * as tours from "./tours.js";
import type { GoalList, PointLike, PointList, Rect } from "./values.js";
import { areaOf, choice, isKind, limit64, rectWords } from "./values.js";

/** With no size and no terrain, the board is infinite. Terrain in rows gives the size by itself. */
export interface GridOptions extends Partial<Rect> {
  terrain?: Squares;
  corners?: Corners;
  wrap?: Wrap;
}

const GRID_OPTIONS: OptionNames<GridOptions> = ["width", "height", "terrain", "corners", "wrap", "x", "y"];

/** A grid that the library has made already. */
class Made {
  constructor(readonly address: number) {}
}

/** One piece on one map. A query gives null if it proves that there is no answer. */
export class Grid extends Board {
  /**
   * @param piece How a unit moves:
   * - "wazir" (four ways), "king" (eight ways at one cost) or "octile" (straight 70, diagonal 99);
   * - hexagons: "hex" in axial coordinates, or "hex-odd-r", "hex-even-r", "hex-odd-q" or "hex-even-q";
   * - a chess piece, such as "knight" or "rook", or a leap, such as "2,3", after any of "only", "lame" or "ride";
   * - several joined by "+", each with any cost, after any size: "rook+knight*2", "2x2 octile".
   */
  constructor(piece: string, options?: GridOptions);
  /** @internal */
  constructor(made: Made);
  constructor(piece: string | Made, options: GridOptions = {}) {
    super("grid", piece instanceof Made ? piece.address : create(piece, options), "lg_grid_free");
    try {
      if (options.corners !== undefined) this.corners = options.corners;
      if (options.terrain !== undefined) this.setTerrain(options.terrain);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Makes a grid from what `save` gave. */
  static load(bytes: Uint8Array | ArrayBuffer): Grid {
    const view = isKind(bytes, ArrayBuffer) ? new Uint8Array(bytes) : bytes;
    if (!isKind(view, Uint8Array)) throw badArgument("a saved grid must be a Uint8Array or an ArrayBuffer");
    return adopt((frame, grid) => frame.run("lg_grid_load", ...frame.bytes(view), grid));
  }

  /** An independent copy, for this piece or another. */
  clone(piece?: string): Grid {
    if (piece === undefined) return adopt((frame, copy) => frame.run("lg_grid_clone", this.address, copy));
    return adopt((frame, copy) => frame.run("lg_grid_clone_as", this.address, pieceText(frame, piece), copy));
  }

  /** Another piece's grid on the same map: an edit through either reaches both. */
  share(piece: string): Grid {
    return adopt((frame, other) => frame.run("lg_grid_share", this.address, pieceText(frame, piece), other));
  }

  /**
   * Builds or mends an index, by default of at most 64 MiB, that makes long paths much faster; 0 bytes
   * frees it. False if the effort ran out: the next call carries on.
   */
  prepare(options: QueryOptions & { maxBytes?: number } = {}): boolean {
    return new Query(this, options, ["search", "maxBytes"]).use((query) => {
      const status = query.attempt("lg_grid_prepare", ...query.on, limit64(options.maxBytes ?? 64 << 20, "maxBytes"));
      return status !== Status.GAVE_UP && query.check(status) === Status.OK;
    });
  }

  /** The cheapest way. */
  path(start: PointLike, end: PointLike, options: paths.PathOptions = {}): Path | null {
    return new Query(this, options, paths.PATH_OPTIONS).use((query) => paths.path(query, start, end, options));
  }

  /** The path to the best of several goals. `goal` is its index. */
  pathToAny(start: PointLike, goals: GoalList, options: paths.GoalOptions = {}): (Path & { goal: number }) | null {
    return new Query(this, options, paths.GOAL_OPTIONS).use((query) => paths.pathToAny(query, start, goals, options));
  }

  /** The path to the nearest square whose value in the mask is not 0 or false. */
  pathToMask(start: PointLike, mask: Squares<number | boolean>, options: paths.MaskOptions = {}): Path | null {
    const { width, height } = this.finiteBounds();
    const bytes = bytesOf(mask, "the mask", { width, height }, maskByte);
    return new Query(this, options, paths.MASK_OPTIONS).use((query) =>
      paths.pathToMask(query, start, query.bytes(bytes), options),
    );
  }

  /** What the cheapest way costs, or Infinity. */
  distance(start: PointLike, end: PointLike, options: QueryOptions = {}): number {
    return this.journey(start, end, options)?.cost ?? Infinity;
  }

  /** The distance from each start to its own end. */
  distances(starts: PointList, ends: PointList, options: QueryOptions = {}): Float64Array {
    return new Query(this, options).use((query) => paths.distances(query, starts, ends));
  }

  /** What the cheapest way costs, and how it uses wormholes. */
  journey(start: PointLike, end: PointLike, options: QueryOptions = {}): paths.Journey | null {
    return new Query(this, options).use((query) => paths.journey(query, start, end));
  }

  /** The wormhole that is cheapest to walk to and enter. */
  nearestWormhole(from: PointLike, options: QueryOptions = {}): (Required<Wormhole> & { cost: number }) | null {
    return new Query(this, options).use((query) => paths.nearestWormhole(query, from));
  }

  reachable(start: PointLike, end: PointLike, options: QueryOptions = {}): boolean {
    return new Query(this, options).use((query) => paths.reachable(query, start, end));
  }

  /** Every square within a cost: the start first, then by cost. It is empty from a wall. */
  range(start: PointLike, maxCost: number, options: QueryOptions = {}): Steps {
    return new Query(this, options).use((query) => paths.range(query, start, maxCost));
  }

  /** Every square that one move or jump lands on. */
  moves(start: PointLike, options: QueryOptions = {}): Steps {
    return new Query(this, options).use((query) => paths.moves(query, start));
  }

  /** Each square's cost to its nearest goal, row by row, or `NO_WAY`. */
  field(goals: PointList, options: fields.FieldOptions = {}): Uint32Array {
    return new Query(this, options, fields.FIELD_OPTIONS).use((query) =>
      fields.field(query, this.#squares, goals, options),
    );
  }

  /** A field with directions. To mend one after edits, keep a `Flow`. */
  flow(goals: GoalList, options: fields.FieldOptions = {}): fields.FlowField {
    return new Query(this, options, fields.FIELD_OPTIONS).use((query) =>
      fields.flow(query, this.#squares, goals, options),
    );
  }

  /** The field of view: every square within the radius that the eye sees. */
  sight(eye: PointLike, radius: number, options: sight.SightOptions = {}): Points {
    return new Query(this, options, sight.SIGHT_OPTIONS).use((query) => sight.sight(query, eye, radius, options));
  }

  /** The line of sight, start left out. Unless it is `clear`, it ends where it is stopped. */
  line(start: PointLike, end: PointLike, options: sight.LineOptions = {}): Points & { clear: boolean } {
    return new Query(this, options, sight.LINE_OPTIONS).use((query) => sight.line(query, start, end, options));
  }

  sees(start: PointLike, end: PointLike, options: sight.LineOptions = {}): boolean {
    return new Query(this, options, sight.LINE_OPTIONS).use((query) => sight.sees(query, start, end, options));
  }

  /** The places from which to mine, build on or shoot at a square or an area. They serve as goals. */
  around(area: Rect | PointLike, options: sight.AroundOptions = {}): Points {
    return new Query(this, options, sight.AROUND_OPTIONS).use((query) => sight.around(query, area, options));
  }

  /** The cheapest order in which to visit all targets. */
  route(start: PointLike, targets: PointList, options: routes.RouteOptions = {}): routes.Route | null {
    return new Query(this, options, ["search", "end"]).use((query) => routes.route(query, start, targets, options));
  }

  /** Every move of every unit, from its start to its own end, with no collision. */
  plan(starts: PointList, ends: PointList, options: ResumeOptions = {}): routes.Plan | null {
    return new Query(this, options, ["search", "resume"]).use((query) => routes.plan(query, starts, ends, options));
  }

  /** Visits every open square exactly once. */
  tour(options: tours.TourOptions = {}): Points | null {
    return new Query(this, options, tours.TOUR_OPTIONS).use((query) => tours.tour(query, options));
  }

  /** Tours that meet the clues, by default one. It is `complete` unless the effort ran out first. */
  findTours(options: tours.PuzzleOptions = {}): { tours: Points[]; complete: boolean } {
    return new Query(this, options, tours.PUZZLE_OPTIONS).use((query) =>
      tours.findTours(query, this.#squares, options),
    );
  }

  /** How many tours meet the clues. Reversals and rotations count. */
  countTours(options: tours.PuzzleOptions = {}): { count: number; complete: boolean } {
    return new Query(this, options, tours.PUZZLE_OPTIONS).use((query) => tours.countTours(query, options));
  }

  get #squares(): number {
    return areaOf(this.finiteBounds());
  }
}

function adopt(make: (frame: Frame, grid: number) => unknown): Grid {
  const address = withFrame((frame) => frame.result((grid) => make(frame, grid)));
  return new Grid(new Made(address));
}

function boundsOf(options: GridOptions): number[] | null {
  const rows = isRows(options.terrain) ? options.terrain : undefined;
  const { x = 0, y = 0, width = rows?.[0].length, height = rows?.length } = options;
  if (width !== undefined || height !== undefined) return rectWords({ x, y, width, height } as Rect, "the grid");
  if (options.terrain === undefined) return null;
  throw badArgument("the terrain must be rows of numbers, or come with a width and a height");
}

function create(piece: string, options: GridOptions): number {
  return withFrame((frame) => {
    frame.causes = {
      NEEDS_BOUNDS: "this piece, or wrapping, needs a grid with a width and a height",
      BAD_ARGUMENT: "a wrapped side must be at least 3 long, hold the unit, and join hexagons that fit",
      TOO_LARGE: `this grid can have at most ${MAX_SQUARES} squares`,
    };
    const text = pieceText(frame, piece);
    checkOptions(options, GRID_OPTIONS);
    const [bounds, wrap] = [boundsOf(options), choice(options.wrap ?? "none", "wrap", WRAPS)];
    const rect = bounds ? frame.words(bounds) : 0;
    return frame.result((grid) =>
      wrap ? frame.run("lg_grid_new_wrapped", text, rect, wrap, grid) : frame.run("lg_grid_new", text, rect, grid),
    );
  });
}
