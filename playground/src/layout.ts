import type { Point } from "leapgrid";
import { type Size, allSquares, distance, isOnBoard, least } from "./scene.js";

const ROW_SPACING = Math.sqrt(3) / 2;
const HEXAGON_SIDE = 1 / Math.sqrt(3);

const HEXAGONS = /^\s*hex(?:-(odd|even)-([rq]))?\s*$/;

export const isOnHexagons = (piece: string): boolean => HEXAGONS.test(piece.toLowerCase());

/** Where the cells of a board lie, as squares or as the piece's hexagons. Neighbours' centres are 1 apart. */
export class Layout {
  /** A cell's corners, from its centre. */
  readonly outline: Point[];
  readonly extent: Size;
  readonly #size: Size;
  /** How far a row of hexagons is shifted, or a column if they stand in columns. */
  readonly #shift: ((line: number) => number) | undefined;
  readonly #inColumns: boolean;
  readonly #origin: Point = { x: 0, y: 0 };

  constructor(piece: string, size: Size) {
    const [isHex, parity, axis] = HEXAGONS.exec(piece.toLowerCase()) ?? [];
    this.#size = size;
    this.#inColumns = axis === "q";
    if (isHex) this.#shift = (line) => (parity ? Number((line % 2 === 1) === (parity === "odd")) : line) / 2;

    const [corners, radius] = isHex ? [6, HEXAGON_SIDE] : [4, Math.SQRT1_2];
    this.outline = Array.from({ length: corners }, (_, corner) => {
      const angle = (2 * Math.PI * (corner + (this.#inColumns ? 0 : 0.5))) / corners;
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });

    const centres = allSquares(size).map((cell) => this.centre(cell));
    const [left, width] = this.#span(centres, "x");
    const [top, height] = this.#span(centres, "y");
    this.#origin = { x: left, y: top };
    this.extent = { width, height };
  }

  centre({ x, y }: Point): Point {
    if (this.#shift)
      [x, y] = this.#inColumns ? [x * ROW_SPACING, y + this.#shift(x)] : [x + this.#shift(y), y * ROW_SPACING];
    return { x: x - this.#origin.x, y: y - this.#origin.y };
  }

  /** The middle of a body that stands at a place. */
  middle(place: Point, { width, height }: Size): Point {
    const { x, y } = this.centre(place);
    return { x: x + (width - 1) / 2, y: y + (height - 1) / 2 };
  }

  nearestCell(spot: Point, cells = this.#block(this.#roughCell(spot))): Point {
    return least(cells, (cell) => distance(this.centre(cell), spot)) ?? { x: 0, y: 0 };
  }

  areNeighbours(a: Point, b: Point): boolean {
    return Math.abs(distance(this.centre(a), this.centre(b)) - 1) < 0.01;
  }

  neighbours(cell: Point): Point[] {
    return this.#block(cell).filter((other) => this.areNeighbours(cell, other));
  }

  /** The ends of the side that two neighbours share. */
  side(a: Point, b: Point): Point[] {
    const [from, to, length] = [this.centre(a), this.centre(b), this.#shift ? HEXAGON_SIDE : 1];
    return [-length, length].map((along) => ({
      x: (from.x + to.x + along * (to.y - from.y)) / 2,
      y: (from.y + to.y - along * (to.x - from.x)) / 2,
    }));
  }

  /** Where cells begin along an axis, and how far they run. */
  #span(centres: Point[], axis: keyof Point): [first: number, length: number] {
    const values = centres.map((centre) => centre[axis]);
    const margin = Math.max(...this.outline.map((corner) => corner[axis]));
    return [Math.min(...values) - margin, Math.max(...values) - Math.min(...values) + 2 * margin];
  }

  /** The cells of the 3 x 3 block round one. */
  #block(cell: Point): Point[] {
    const block = allSquares({ width: 3, height: 3 }).map(({ x, y }) => ({ x: cell.x + x - 1, y: cell.y + y - 1 }));
    return block.filter((other) => isOnBoard(this.#size, other));
  }

  /** A cell of the board that is at most one off the nearest. */
  #roughCell(spot: Point): Point {
    const [x, y] = [spot.x + this.#origin.x, spot.y + this.#origin.y];
    const within = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.round(value)));
    const { width, height } = this.#size;
    if (!this.#shift) return { x: within(x, width), y: within(y, height) };
    const line = this.#inColumns ? within(x / ROW_SPACING, width) : within(y / ROW_SPACING, height);
    if (this.#inColumns) return { x: line, y: within(y - this.#shift(line), height) };
    return { x: within(x - this.#shift(line), width), y: line };
  }
}
