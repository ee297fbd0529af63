import { ACCESSES, CORNERS, Flags, MAX_TOLL, Size, Status, TERRAIN_VALUES, WRAPS } from "./abi.js";
import { LeapgridError } from "./errors.js";
import { Frame, withFrame } from "./frame.js";
import { Handle } from "./handle.js";
import { idAt } from "./results.js";
import { type Squares, bytesOf } from "./squares.js";
import type { Id, Point, PointLike, Rect } from "./values.js";
import { areaOf, choice, idWords, integer, pointWords, recordsOf, squareRect, uint32 } from "./values.js";

/** Whether a diagonal step may pass a wall: always, unless between two, or never. */
export type Corners = (typeof CORNERS)[number];
export type Wrap = (typeof WRAPS)[number];

/** The side between two neighbours: a thin wall, a door, a ledge or a river. */
export interface Edge<At = PointLike> {
  from: At;
  to: At;
  closed?: boolean;
  toll?: number;
  /** Leaves the way back as it is. */
  oneWay?: boolean;
}

/** A piece on a wormhole may jump to any other of the same network. */
export interface Wormhole extends Point {
  /** Your own tag, by which to remove it; by default 0. */
  id?: Id;
  network?: number;
  /** Whether jumps start here, end here or, by default, both. */
  access?: (typeof ACCESSES)[number];
}

/** @internal */
export function wormholeAt(words: Int32Array, index: number): Required<Wormhole> {
  const [x, y, , , network, access] = words.subarray(index);
  return { x, y, id: idAt(words, index + 2), network: network >>> 0, access: ACCESSES[access] };
}

/** The half of a `Grid` that reads and edits its map. */
export abstract class Board extends Handle {
  /** The piece, as text that parses back. */
  get piece(): string {
    return withFrame((frame) => {
      const { items } = frame.list(1, (...text) => frame.attempt("lg_grid_get_piece", this.address, ...text));
      return frame.readText(items[0]);
    });
  }

  /** Null on the infinite board. */
  get bounds(): Rect | null {
    return withFrame((frame) => {
      const rect = frame.allocate(Size.RECT);
      const status = frame.attempt("lg_grid_get_bounds", this.address, rect);
      if (status === Status.NEEDS_BOUNDS) return null;
      frame.check(status);
      const [x, y, lastX, lastY] = frame.peek(rect, Size.RECT);
      return { x, y, width: lastX - x + 1, height: lastY - y + 1 };
    });
  }

  get wrap(): Wrap {
    return WRAPS[withFrame((frame) => frame.result((wrap) => frame.run("lg_grid_get_wrap", this.address, wrap)))];
  }

  get corners(): Corners {
    return CORNERS[withFrame((frame) => frame.result((rule) => frame.run("lg_grid_get_corners", this.address, rule)))];
  }

  set corners(rule: Corners) {
    withFrame((frame) => frame.run("lg_grid_set_corners", this.address, choice(rule, "corners", CORNERS)));
  }

  /** 0 is a wall, and 1 to 255 multiplies the cost of landing there. One number fills the area, by default the board. */
  setTerrain(terrain: Squares | number, area: Rect = this.finiteBounds()): void {
    new Frame(this).use((frame) => {
      const [rect, count] = [frame.rect(area, "the area"), areaOf(area)];
      const values =
        typeof terrain === "number"
          ? new Uint8Array(count).fill(integer(terrain, "the terrain", 0, 255))
          : bytesOf(terrain, "the terrain", area);
      frame.run("lg_grid_set_terrain", this.address, rect, ...frame.bytes(values));
    });
  }

  /** Row by row. */
  getTerrain(area: Rect = this.finiteBounds()): Uint8Array {
    return new Frame(this).use((frame) => {
      const [rect, count] = [frame.rect(area, "the area"), areaOf(area)];
      const values = frame.allocate(count);
      frame.run("lg_grid_get_terrain", this.address, rect, values, count);
      return frame.readBytes(values, count);
    });
  }

  setTerrainAt(square: PointLike, value: number): void {
    this.setTerrain(integer(value, "the terrain", 0, 255), squareRect(square, "the square"));
  }

  getTerrainAt(square: PointLike): number {
    return this.getTerrain(squareRect(square, "the square"))[0];
  }

  /**
   * What each terrain value costs this grid's piece, 0 being a wall. Give an array of all 256, or only
   * those that differ from their value, as `{ 3: 0, 7: 1 }`. Null restores the default.
   */
  setCostTable(costs: ArrayLike<number> | Readonly<Record<number, number>> | null): void {
    withFrame((frame) =>
      frame.run("lg_grid_set_cost_table", this.address, costs === null ? 0 : frame.bytes(costTable(costs))[0]),
    );
  }

  getCostTable(): Uint8Array {
    return withFrame((frame) => {
      const costs = frame.allocate(TERRAIN_VALUES);
      frame.run("lg_grid_get_cost_table", this.address, costs);
      return frame.readBytes(costs, TERRAIN_VALUES);
    });
  }

  /** Sets all or none. An edge with neither `closed` nor `toll` is opened again. */
  setEdges(edges: Iterable<Edge>): void {
    const records = recordsOf(edges, "the edges", edgeWords, 2);
    new Frame(this).use((frame) => {
      frame.causes = { BAD_ARGUMENT: "the two squares of an edge must share a side" };
      frame.run("lg_grid_set_edges", this.address, ...frame.records(records));
    });
  }

  /** Every edge that is closed or has a toll, each direction by itself. */
  getEdges(): Required<Edge<Point>>[] {
    return withFrame((frame) =>
      this.#readAll(frame, "lg_grid_get_edges", Size.EDGE, ([fromX, fromY, x, y, toll, flags]) => ({
        from: { x: fromX, y: fromY },
        to: { x, y },
        closed: (flags & Flags.edge.closed) !== 0,
        toll,
        oneWay: true,
      })),
    );
  }

  /** Adds all or none. */
  addWormholes(wormholes: Iterable<Wormhole>): void {
    const records = recordsOf(wormholes, "the wormholes", wormholeWords, 1);
    new Frame(this).use((frame) => frame.run("lg_grid_add_wormholes", this.address, ...frame.records(records)));
  }

  removeWormholes(ids: Iterable<Id>): void {
    withFrame((frame) =>
      frame.run("lg_grid_remove_wormholes", this.address, ...frame.records(recordsOf(ids, "the ids", idWords))),
    );
  }

  /** In the order added. */
  getWormholes(): Required<Wormhole>[] {
    return withFrame((frame) =>
      this.#readAll(frame, "lg_grid_get_wormholes", Size.WORMHOLE, (words) => wormholeAt(words, 0)),
    );
  }

  /** The cost of one jump, at first 0. */
  setWormholeCost(network: number, cost: number): void {
    withFrame((frame) =>
      frame.run("lg_grid_set_wormhole_cost", this.address, uint32(network, "the network"), uint32(cost, "the cost")),
    );
  }

  getWormholeCost(network: number): number {
    return withFrame((frame) =>
      frame.result((cost) =>
        frame.run("lg_grid_get_wormhole_cost", this.address, uint32(network, "the network"), cost),
      ),
    );
  }

  /** All that the grid holds but its index, for `Grid.load` or for leapgrid in any other language. */
  save(): Uint8Array {
    return withFrame((frame) =>
      frame.readBytes(...frame.list(1, (...bytes) => frame.attempt("lg_grid_save", this.address, ...bytes)).items),
    );
  }

  /** @internal */
  finiteBounds(): Rect {
    const bounds = this.bounds;
    if (!bounds) throw new LeapgridError("NEEDS_BOUNDS", "this needs a grid with a width and a height");
    return bounds;
  }

  #readAll<T>(
    frame: Frame,
    name: "lg_grid_get_edges" | "lg_grid_get_wormholes",
    size: number,
    read: (words: Int32Array) => T,
  ): T[] {
    const [address, count] = frame.list(size, (...output) => frame.attempt(name, this.address, ...output)).items;
    return Array.from({ length: count }, (_, index) => read(frame.peek(address + index * size, size)));
  }
}

function edgeWords(edge: Edge): number[] {
  return [
    ...pointWords(edge.from, "an edge's from"),
    ...pointWords(edge.to, "an edge's to"),
    integer(edge.toll ?? 0, "an edge's toll", 0, MAX_TOLL),
    (edge.closed ? Flags.edge.closed : 0) | (edge.oneWay ? 0 : Flags.edge.bothWays),
  ];
}

function wormholeWords(wormhole: Wormhole): number[] {
  return [
    ...pointWords(wormhole, "a wormhole"),
    ...idWords(wormhole.id ?? 0),
    uint32(wormhole.network ?? 0, "a wormhole's network"),
    choice(wormhole.access ?? "both", "a wormhole's access", ACCESSES),
  ];
}

function costTable(costs: ArrayLike<number> | Readonly<Record<number, number>>): Uint8Array {
  if (typeof costs !== "object" || "length" in costs)
    return bytesOf(costs, "the cost table", { width: TERRAIN_VALUES, height: 1 });
  const table = Uint8Array.from({ length: TERRAIN_VALUES }, (_, value) => value);
  for (const [value, cost] of costs instanceof Map ? (costs as Map<number, number>) : Object.entries(costs)) {
    const key = Number.isNaN(Number(value)) ? value : Number(value);
    table[integer(key, "a terrain value", 0, 255)] = integer(cost, "a terrain's cost", 0, 255);
  }
  return table;
}
