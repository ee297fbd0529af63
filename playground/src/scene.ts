import type { Corners, Point } from "leapgrid";
import type { ViewName } from "./views.js";

/** The terrain's values, which are its costs too. */
export const Terrain = { wall: 0, open: 1, forest: 3, water: 6 } as const;

export interface Size {
  width: number;
  height: number;
}

export interface GameMap extends Size {
  /** Row by row. */
  terrain: Uint8Array;
  /** Each lies between two squares. It has no effect in a layout where they are not neighbours. */
  thinWalls: [Point, Point][];
  /** Each two in turn are joined. */
  portals: Point[];
}

/** All that a link restores. */
export interface Scene {
  view: ViewName;
  piece: string;
  corners: Corners;
  map: GameMap;
  /** The markers that can be dragged. The view says what they mean. */
  pins: Point[];
  /** The view's slider. */
  amount: number;
}

export const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
export const indexOf = ({ width }: Size, { x, y }: Point): number => y * width + x;
export const squareAt = ({ width }: Size, index: number): Point => ({ x: index % width, y: Math.floor(index / width) });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const isOnBoard = ({ width, height }: Size, { x, y }: Point): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;
export const isOpen = (map: GameMap, at: Point): boolean =>
  isOnBoard(map, at) && map.terrain[indexOf(map, at)] !== Terrain.wall;

export function allSquares(size: Size): Point[] {
  return Array.from({ length: size.width * size.height }, (_, index) => squareAt(size, index));
}

export function emptyMap({ width, height }: Size): GameMap {
  return { width, height, terrain: new Uint8Array(width * height).fill(Terrain.open), thinWalls: [], portals: [] };
}

/** The item with the least score; the earliest wins a tie. */
export function least<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const value = score(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

/** The squares that a body covers at a place. */
export function covered(body: Size, { x, y }: Point): Point[] {
  return allSquares(body).map((part) => ({ x: x + part.x, y: y + part.y }));
}

/** How large a pin is. Sight takes no notice of a piece's size. */
export function pinBodyOf({ view, piece }: Scene): Size {
  return bodyOf(view === "sight" ? "" : piece);
}

export function fits(map: GameMap, body: Size, place: Point): boolean {
  return covered(body, place).every((square) => isOpen(map, square));
}

/** The size of a piece, as in "2x2 octile". */
export function bodyOf(piece: string): Size {
  const [, width = 1, height = 1] = /^\s*(\d\d?)\s*x\s*(\d\d?)\s/i.exec(piece) ?? [];
  return { width: Number(width), height: Number(height) };
}
