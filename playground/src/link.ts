/** A scene as the fragment of a URL. Whatever is read from one is checked, since anybody can write it. */
import type { Corners, Point } from "leapgrid";
import { example } from "./examples.js";
import { type GameMap, type Scene, type Size, Terrain, indexOf, squareAt } from "./scene.js";
import { VIEWS, type ViewName, pinCount } from "./views.js";

/** That of the largest example. A larger board takes so long to draw that the page would stall. */
const LONGEST_SIDE = 80;
const LONGEST_PIECE = 200;
const CORNERS: Corners[] = ["free", "no-squeeze", "no-cut"];
/** Terrain is written in runs, such as "12o3x". */
const LETTERS: Record<string, number> = { x: Terrain.wall, o: Terrain.open, f: Terrain.forest, w: Terrain.water };

export class BadLink extends Error {}

export function linkOf({ view, piece, corners, amount, map, pins }: Scene): string {
  const squares = (points: Point[]): string => points.map((point) => indexOf(map, point)).join(".");
  const letters = Array.from(map.terrain, (value) => Object.keys(LETTERS).find((letter) => LETTERS[letter] === value));
  return new URLSearchParams({
    view,
    piece,
    corners,
    amount: String(amount),
    size: `${map.width}x${map.height}`,
    pins: squares(pins),
    portals: squares(map.portals),
    thin: squares(map.thinWalls.flat()),
    terrain: letters.join("").replace(/(.)\1+/g, (run) => `${run.length}${run[0]}`),
  }).toString();
}

/** A link with a view alone gives its example. */
export function sceneOf(link: string): Scene {
  const fields = new URLSearchParams(link);
  const field = (name: string): string => fields.get(name) ?? refuse(`it has no ${name}`);
  const view = oneOf(field("view"), Object.keys(VIEWS) as ViewName[], "view");
  if ([...fields].length === 1) return example(view);

  const { least, most } = VIEWS[view].slider ?? { least: 0, most: 0 };
  const amount = numberOf(field("amount"), least, most, "amount");
  const map = mapOf(field);
  const pins = squaresOf(field("pins"), map, "pins");
  if (pins.length !== pinCount(view, amount)) refuse("it has the wrong number of pins");
  if (field("piece").length > LONGEST_PIECE) refuse("its piece is too long");
  return { view, piece: field("piece"), corners: oneOf(field("corners"), CORNERS, "corner rule"), amount, map, pins };
}

function refuse(reason: string): never {
  throw new BadLink(reason);
}

function oneOf<Name extends string>(text: string, names: Name[], what: string): Name {
  return names.find((name) => name === text) ?? refuse(`there is no ${what} "${text.slice(0, 40)}"`);
}

function numberOf(text: string, least: number, most: number, what: string): number {
  const value = /^\d+$/.test(text) ? Number(text) : NaN;
  return value >= least && value <= most ? value : refuse(`its ${what} must be from ${least} to ${most}`);
}

function squaresOf(text: string, size: Size, what: string): Point[] {
  const [indices, area] = [text ? text.split(".") : [], size.width * size.height];
  if (indices.length > 8 * area + 1000) refuse(`it has too many ${what}`);
  return indices.map((index) => squareAt(size, numberOf(index, 0, area - 1, what)));
}

function mapOf(field: (name: string) => string): GameMap {
  const [across, down = ""] = field("size").split("x");
  const size = { width: numberOf(across, 1, LONGEST_SIDE, "width"), height: numberOf(down, 1, LONGEST_SIDE, "height") };
  const sides = squaresOf(field("thin"), size, "thin walls");
  if (sides.length % 2) refuse("a thin wall has only one side");
  const thinWalls = Array.from({ length: sides.length / 2 }, (_, i): [Point, Point] => [
    sides[2 * i],
    sides[2 * i + 1],
  ]);
  const portals = squaresOf(field("portals"), size, "portals");
  return { ...size, terrain: terrainOf(field("terrain"), size), thinWalls, portals };
}

function terrainOf(text: string, { width, height }: Size): Uint8Array {
  const terrain = new Uint8Array(width * height);
  let [filled, read] = [0, 0];
  for (const [run, count, letter] of text.matchAll(/(\d{0,5})([xofw])/gy)) {
    terrain.fill(LETTERS[letter], filled, (filled += Number(count || 1)));
    read += run.length;
  }
  return filled === terrain.length && read === text.length ? terrain : refuse("its terrain does not fit its board");
}
