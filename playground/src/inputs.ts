/** A scene as the plain data that leapgrid takes. The worker runs on it, and the page shows it as code. */
import type { Edge, Point, Unit, Wormhole } from "leapgrid";
import { Layout } from "./layout.js";
import { type Scene, allSquares, bodyOf, distance, fits } from "./scene.js";

export function thinWallsOf({ piece, map }: Scene): Edge[] {
  if (map.thinWalls.length === 0) return [];
  const layout = new Layout(piece, map);
  return map.thinWalls
    .filter((sides) => layout.areNeighbours(...sides))
    .map(([from, to]) => ({ from, to, closed: true }));
}

export function portalsOf({ map }: Scene): (Wormhole & { network: number })[] {
  return map.portals.map((portal, index) => ({ ...portal, network: Math.floor(index / 2) }));
}

export function startsAndEnds({ pins }: Scene): { starts: Point[]; ends: Point[] } {
  const [starts, ends] = [0, 1].map((side) => pins.filter((_, index) => index % 2 === side));
  return { starts, ends };
}

/** Where a crowd begins. Units 0, 4, 8 and so on gather in the first corner, and each other squad in its own. */
export function muster({ map, piece, amount }: Scene): Point[] {
  const body = bodyOf(piece);
  const places = allSquares(map).filter(
    (place) => place.x % body.width === 0 && place.y % body.height === 0 && fits(map, body, place),
  );
  const queues = allSquares({ width: 2, height: 2 }).map(({ x, y }) => {
    const corner = { x: x * (map.width - 1), y: y * (map.height - 1) };
    return [...places].sort((a, b) => distance(b, corner) - distance(a, corner));
  });
  // Half of the places stay free, or nobody could move.
  const units = new Set<Point>();
  while (units.size < Math.min(amount, Math.floor(places.length / 2))) units.add(queues[units.size % 4].pop() as Point);
  return [...units];
}

/** Each unit is bound for its squad's pin. */
export function unitsAt(places: Point[], { pins }: Scene): Unit[] {
  return places.map(({ x, y }, id) => ({ id, x, y, goal: pins[id % pins.length] }));
}
