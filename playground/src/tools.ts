/** What a press or a drag on the board does to the scene. */
import type { Point } from "leapgrid";
import type { Layout } from "./layout.js";
import {
  type GameMap,
  type Scene,
  Terrain,
  distance,
  fits,
  indexOf,
  isOpen,
  isSame,
  least,
  pinBodyOf,
} from "./scene.js";

export type Tool = "move" | "wall" | "forest" | "water" | "thin-wall" | "portal" | "erase";

/** Called with each spot that the pointer passes, the first too. */
export type Stroke = (spot: Point) => void;

/** The radius of a squad's flag, in cells. */
const FLAG_REACH = 2;

export class Editor {
  /** The pin that was last picked up. A press on bare ground brings it there. */
  #held: number | undefined;

  forgetPin(): void {
    this.#held = undefined;
  }

  /** Begins to edit the scene in place. A pin is picked up from as far away as `reach`. */
  begin(tool: Tool, scene: Scene, layout: Layout, spot: Point, reach: number): Stroke {
    switch (tool) {
      case "move":
        return this.#pickUp(scene, layout, spot, reach);
      case "portal":
        togglePortal(scene, layout.nearestCell(spot));
        return () => {};
      case "thin-wall":
        return thinWallStroke(scene, layout, spot);
      case "erase":
        return (spot) => erase(scene, layout, spot);
      default:
        return (spot) => paint(scene, layout.nearestCell(spot), Terrain[tool]);
    }
  }

  /** What a key does to a cell. */
  useOn(tool: Tool, scene: Scene, layout: Layout, cell: Point): void {
    const spot = layout.centre(cell);
    if (tool === "thin-wall") turnThinWall(scene.map, layout, cell);
    else this.begin(tool, scene, layout, spot, 0)(spot);
  }

  #pickUp(scene: Scene, layout: Layout, spot: Point, reach: number): Stroke {
    const [{ pins, map, view }, body] = [scene, pinBodyOf(scene)];
    const away = (index: number): number => distance(layout.middle(pins[index], body), spot);
    // Of pins in a heap, the last is drawn on top.
    const nearest = least([...pins.keys()].reverse(), away) ?? 0;
    const isHit =
      away(nearest) <= Math.max(reach, view === "crowd" ? FLAG_REACH : Math.hypot(body.width, body.height) / 2);
    if (isHit) this.#held = nearest;
    const held = Math.min(this.#held ?? Infinity, pins.length - 1);
    const moved = view === "crowd" && !isHit ? [...pins.keys()] : [held];
    // A pin that is picked up off its centre does not jump.
    const grip = isHit ? layout.centre(pins[nearest]) : spot;
    return ({ x, y }) => {
      const cell = layout.nearestCell({ x: x + grip.x - spot.x, y: y + grip.y - spot.y });
      if (fits(map, body, cell)) for (const index of moved) pins[index] = cell;
    };
  }
}

function paint({ map, pins }: Scene, cell: Point, terrain: number): void {
  const isTaken = [...pins, ...map.portals].some((other) => isSame(other, cell));
  if (terrain !== Terrain.wall || !isTaken) map.terrain[indexOf(map, cell)] = terrain;
}

/** Removes the portal on a cell together with its twin, and tells whether there was one. */
function removePortal({ map }: Scene, cell: Point): boolean {
  const index = map.portals.findIndex((portal) => isSame(portal, cell));
  if (index >= 0) map.portals.splice(index - (index % 2), 2);
  return index >= 0;
}

function togglePortal(scene: Scene, cell: Point): void {
  if (!removePortal(scene, cell) && isOpen(scene.map, cell)) scene.map.portals.push(cell);
}

function middleOf(layout: Layout, sides: [Point, Point]): Point {
  const [a, b] = sides.map((cell) => layout.centre(cell));
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function hasThinWall({ thinWalls }: GameMap, sides: [Point, Point]): boolean {
  return thinWalls.some((wall) => sides.every((side) => wall.some((other) => isSame(side, other))));
}

function addThinWall(map: GameMap, sides: [Point, Point]): void {
  if (!hasThinWall(map, sides)) map.thinWalls.push(sides);
}

/** A key cannot point at a side. So it closes one, and then moves that wall on to each other open side in turn. */
function turnThinWall(map: GameMap, layout: Layout, cell: Point): void {
  const latest = map.thinWalls.at(-1);
  const turned = latest && isSame(latest[0], cell) ? map.thinWalls.pop() : undefined;
  const open = layout.neighbours(cell).filter((other) => !hasThinWall(map, [cell, other]));
  const index = turned ? open.findIndex((other) => isSame(other, turned[1])) : -1;
  if (open.length > 0) addThinWall(map, [cell, open[(index + 1) % open.length]]);
}

/** The sides that meet at a corner of a cell, each with its other end. */
function sidesFrom(layout: Layout, corner: Point): { sides: [Point, Point]; end: Point }[] {
  const nearest = layout.nearestCell(corner);
  return [nearest, ...layout.neighbours(nearest)].flatMap((cell) =>
    layout.neighbours(cell).flatMap((other) => {
      const [near, far] = layout.side(cell, other).sort((a, b) => distance(a, corner) - distance(b, corner));
      return distance(near, corner) < 0.01 ? [{ sides: [cell, other] as [Point, Point], end: far }] : [];
    }),
  );
}

/** A press closes the nearest side. A drag carries the wall on from corner to corner, so it has no gaps. */
function thinWallStroke({ map }: Scene, layout: Layout, first: Point): Stroke {
  const cell = layout.nearestCell(first);
  const other = layout.nearestCell(first, layout.neighbours(cell));
  if (!layout.areNeighbours(cell, other)) return () => {};
  addThinWall(map, [cell, other]);
  let tips = layout.side(cell, other);
  return (spot) => {
    const gap = Math.min(...tips.map((tip) => distance(tip, spot)));
    const next = least(
      tips.flatMap((tip) => sidesFrom(layout, tip)),
      ({ end }) => distance(end, spot),
    );
    if (!next || distance(next.end, spot) > gap - 0.1) return;
    addThinWall(map, next.sides);
    tips = [next.end];
  };
}

function erase(scene: Scene, layout: Layout, spot: Point): void {
  const [{ map }, cell] = [scene, layout.nearestCell(spot)];
  map.thinWalls = map.thinWalls.filter((sides) => distance(middleOf(layout, sides), spot) > 0.55);
  removePortal(scene, cell);
  paint(scene, cell, Terrain.open);
}
