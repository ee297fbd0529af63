/** Draws a scene and its answer: first what stands still, and then what may move. */
import type { Point } from "leapgrid";
import type { Picture, TrailStep } from "./messages.js";
import { Colour, type Pen, type Shape } from "./pen.js";
import {
  type GameMap,
  type Scene,
  Terrain,
  allSquares,
  bodyOf,
  distance,
  indexOf,
  isOpen,
  pinBodyOf,
} from "./scene.js";
import { VIEWS } from "./views.js";

const SQUADS: [Shape, string][] = [
  ["disc", Colour.blue],
  ["diamond", Colour.red],
  ["square", Colour.ink],
  ["triangle", Colour.amber],
];
const TREE = [
  [0, -0.24],
  [0.2, 0.18],
  [-0.2, 0.18],
];
const WAVE = [
  [-0.26, 0.05],
  [-0.09, -0.07],
  [0.09, 0.07],
  [0.26, -0.05],
];
const ARROW = [
  [-1, 0],
  [1, 0],
  [0.2, 0.6],
  [1, 0],
  [0.2, -0.6],
];
/** In a tour, only so many of the latest moves are joined: all of them would hide the numbers. */
const TOUR_TAIL = 3;

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Gives a function for the middle of the piece's body at a place. */
function middles({ layout }: Pen, scene: Scene): (place: Point) => Point {
  const body = pinBodyOf(scene);
  return (place) => layout.middle(place, body);
}

function drawTerrain(pen: Pen, map: GameMap, { shades = [], arrows }: Partial<Picture> = {}): void {
  const cells = allSquares(map);
  const [forest, water, walls] = [Terrain.forest, Terrain.water, Terrain.wall].map((value) =>
    cells.filter((_, index) => map.terrain[index] === value),
  );
  // Row by row, because one path of thousands of cells is slow to paint.
  for (let y = 0; y < map.height; y++)
    pen.cells(cells.slice(y * map.width, (y + 1) * map.width)).fill(Colour.ground, Colour.rule, 0.04);
  for (const { level, ...cell } of shades) pen.cells([cell]).fill(`rgb(245 160 0 / ${0.8 - 0.62 * level})`);
  pen.cells(forest).fill(Colour.forest);
  pen.cells(water).fill(Colour.water);
  // Arrows need the room, so trees and waves move to a corner.
  const [shift, size] = arrows ? [0.3, 0.55] : [0, 1];
  const ornament = (cell: Point, figure: number[][]): Pen => {
    const { x, y } = pen.layout.centre(cell);
    return pen.figure({ x: x + shift, y: y + shift }, figure, size);
  };
  for (const cell of forest) ornament(cell, TREE);
  pen.fill(Colour.tree);
  for (const cell of water) ornament(cell, WAVE);
  pen.stroke(Colour.wave, 0.06);
  pen.cells(walls).fill(Colour.wall, Colour.wall, 0.03);
}

function drawBorder(pen: Pen, map: GameMap, region: Point[]): void {
  const inside = new Set(region.map((cell) => indexOf(map, cell)));
  for (const cell of region) {
    const outside = pen.layout.neighbours(cell).filter((other) => !inside.has(indexOf(map, other)));
    for (const other of outside) pen.line(pen.layout.side(cell, other));
  }
  pen.stroke(Colour.red, 0.09);
}

function drawThinWalls(pen: Pen, { thinWalls }: GameMap): void {
  for (const sides of thinWalls) if (pen.layout.areNeighbours(...sides)) pen.line(pen.layout.side(...sides));
  pen.stroke(Colour.wall, 0.18);
}

function drawPortals(pen: Pen, { portals }: GameMap): void {
  portals.forEach((portal, index) => {
    const spot = pen.layout.centre(portal);
    pen.shape("disc", spot, 0.42).fill(Colour.white, Colour.purple, 0.14);
    pen.text(String(Math.floor(index / 2) + 1), spot, 0.42, Colour.purple);
  });
}

function drawArrow(pen: Pen, cells: [Point, Point]): void {
  const [from, to] = cells.map((cell) => pen.layout.centre(cell));
  const [x, y] = [to.x - from.x, to.y - from.y].map((part) => part / distance(from, to));
  const turned = ARROW.map(([ahead, aside]) => [ahead * x - aside * y, ahead * y + aside * x]);
  pen.figure(from, turned, 0.24).stroke(Colour.ink, 0.055);
}

export function drawStill(pen: Pen, scene: Scene, picture: Picture | undefined): void {
  const { map } = scene;
  drawTerrain(pen, map, picture);
  if (picture?.shades && !picture.arrows) drawBorder(pen, map, picture.shades);
  if (picture?.seen) {
    const seen = new Set(picture.seen.map((cell) => indexOf(map, cell)));
    pen.cells(picture.seen.filter((cell) => isOpen(map, cell))).fill(Colour.light);
    pen.cells(allSquares(map).filter((_, index) => !seen.has(index))).fill(Colour.fog);
  }
  for (const arrow of picture?.arrows ?? []) drawArrow(pen, arrow);
  drawThinWalls(pen, map);
}

/** Draws the trail from one move up to a moment, which may lie within a move, and gives the spot of its head. */
function drawTrail(pen: Pen, trail: TrailStep[], spots: Point[], first: number, moment: number, width: number): Point {
  let head = spots[first];
  for (let move = first + 1; move < Math.min(trail.length, moment + 1); move++) {
    head = between(spots[move - 1], spots[move], Math.min(1, moment - move + 1));
    pen.line([spots[move - 1], head]);
    if (trail[move].jump) pen.stroke(Colour.purple, 0.1, [0.05, 0.28]);
    else pen.stroke(Colour.red, width);
  }
  for (const spot of spots.slice(first, Math.floor(moment) + 1)) pen.shape("disc", spot, width * 0.95);
  pen.fill(Colour.red);
  return head;
}

function drawUnits(pen: Pen, scene: Scene, ticks: Point[][], moment: number): void {
  const tick = Math.min(Math.floor(moment), ticks.length - 1);
  const [middle, next, body] = [middles(pen, scene), ticks[tick + 1] ?? ticks[tick], bodyOf(scene.piece)];
  ticks[tick].forEach((place, unit) => {
    const spot = between(middle(place), middle(next[unit]), moment - tick);
    const [shape, colour] = SQUADS[unit % SQUADS.length];
    if (scene.view === "plan") pen.badge("disc", spot, 0.42, Colour.blue, String(unit + 1));
    else pen.shape(shape, spot, 0.38 * Math.min(body.width, body.height)).fill(colour);
  });
}

function drawPin(pen: Pen, scene: Scene, spot: Point, index: number): void {
  const [kind, body] = [VIEWS[scene.view].pins, pinBodyOf(scene)];
  const radius = (scene.view === "tour" ? 0.36 : 0.52) * Math.min(body.width, body.height);
  if (kind === "squads") {
    const [shape, colour] = SQUADS[index];
    pen.shape("disc", spot, 1.9).fill(Colour.white, colour, 0.25);
    pen.shape(shape, spot, 1).fill(colour);
  } else if (kind === "pairs") {
    if (index % 2 === 0) return pen.shape("disc", spot, 0.3).stroke(Colour.blue, 0.05, [0.08, 0.12]);
    pen.shape("square", spot, 0.46).fill(Colour.white, Colour.red, 0.07);
    pen.text(String((index + 1) / 2), spot, 0.38, Colour.red);
  } else if (kind === "goals") pen.badge("diamond", spot, radius, Colour.blue, String(index + 1));
  else if (index === 0) pen.badge("disc", spot, radius, Colour.blue, "A");
  else if (kind === "targets") pen.badge("diamond", spot, 0.34, Colour.ink);
  else pen.badge("diamond", spot, radius, Colour.red, "B");
}

function drawPins(pen: Pen, scene: Scene): void {
  const middle = middles(pen, scene);
  scene.pins.forEach((pin, index) => drawPin(pen, scene, middle(pin), index));
}

function drawTour(pen: Pen, scene: Scene, { trail, labels = [] }: Partial<Picture>, moment: number): void {
  const middle = middles(pen, scene);
  const visited = labels.filter(({ move = 0 }) => move <= moment);
  pen.cells(visited).fill(Colour.visited, Colour.white, 0.03);
  const first = Math.max(0, Math.floor(moment) - TOUR_TAIL);
  const head = trail && drawTrail(pen, trail, trail.map(middle), first, moment, 0.05);
  drawPortals(pen, scene.map);
  drawPins(pen, scene);
  for (const visit of visited) {
    pen.shape("disc", middle(visit), 0.3).fill(Colour.visited);
    pen.text(visit.text, middle(visit), 0.3, Colour.ink);
  }
  if (head) pen.shape("disc", head, 0.36).stroke(Colour.red, 0.08);
}

function drawCrowd(pen: Pen, scene: Scene, { ticks }: Partial<Picture>, moment: number): void {
  drawPortals(pen, scene.map);
  if (ticks) drawUnits(pen, scene, ticks, moment);
  drawPins(pen, scene);
}

function drawWays(pen: Pen, scene: Scene, picture: Partial<Picture>, moment: number): void {
  const { dots = [], trail, labels = [], ticks, moves } = picture;
  const [middle, isPlayed] = [middles(pen, scene), moves !== undefined];
  for (const dot of dots) pen.shape("disc", middle(dot), 0.13);
  pen.fill(Colour.blue);
  const head = trail && drawTrail(pen, trail, trail.map(middle), 0, isPlayed ? moment : Infinity, 0.15);
  drawPortals(pen, scene.map);
  drawPins(pen, scene);
  for (const { move = 0, text, ...place } of labels)
    if (move <= moment) pen.badge("disc", middle(place), 0.46, Colour.ink, text);
  if (head && isPlayed) pen.shape("disc", head, 0.52).stroke(Colour.red, 0.14);
  if (ticks) drawUnits(pen, scene, ticks, moment);
}

/** `moment` is how many moves or ticks have been played. */
export function drawMoving(pen: Pen, scene: Scene, picture: Picture | undefined, moment: number): void {
  if (scene.view === "tour") drawTour(pen, scene, picture ?? {}, moment);
  else if (scene.view === "crowd") drawCrowd(pen, scene, picture ?? {}, moment);
  else drawWays(pen, scene, picture ?? {}, moment);
}

/** Dark within light, so that it shows on anything. */
export function drawCursor(pen: Pen, cell: Point): void {
  pen.cells([cell]).stroke(Colour.white, 0.3);
  pen.cells([cell]).stroke(Colour.ink, 0.12);
}
