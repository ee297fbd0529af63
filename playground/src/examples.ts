/** The scene that each view opens on. */
import type { Point } from "leapgrid";
import { type GameMap, type Scene, type Size, Terrain } from "./scene.js";
import { allSquares, distance, emptyMap, indexOf, isOpen, least, squareAt } from "./scene.js";
import { type ViewName, pinCount } from "./views.js";

const VALLEY = [
  "ffff.........www.......fffff....",
  "fff..........www........fff.....",
  "ff....###.....www...............",
  "f.....###.....www....#########..",
  "......###............#.......#..",
  "..............www....#.......#..",
  "...ff.........www....#.......#..",
  "..fffff......www.....#.......#..",
  "..ffffff.....www.....###...###..",
  "...fffff....www.................",
  ".....ff.....www....ff...........",
  "............www...ffff..........",
  "#######.....www...fffff....##...",
  "......#......www...ffff....##...",
  "......#......www....ff..........",
  "......#.......www...............",
  "..............wwww.......fff....",
  "...............wwww.....ffffff..",
  "......#..ff.....wwww...ffffffff.",
  "......#.ffff.....wwww..fffffffff",
];

const DUNGEON = [
  "################################",
  "#.......#..............#.......#",
  "#.......#..............#.......#",
  "#..##......##......##..#..###..#",
  "#..##......##......##.....#....#",
  "#.......#.................#....#",
  "#.......#..............#..#....#",
  "####..###......#.......#..######",
  "#.......#..............#.......#",
  "#.......#...#......#...........#",
  "#..............................#",
  "#...#..................#...#...#",
  "#.......#..##......##..#.......#",
  "#.......#..##......##..#.......#",
  "#..######..............####..###",
  "#.......#######..#######.......#",
  "#.......#..............#.......#",
  "#...........#......#...........#",
  "#.......#..............#.......#",
  "################################",
];

const LETTERS: Record<string, number> = { "#": Terrain.wall, ".": Terrain.open, f: Terrain.forest, w: Terrain.water };

const at = (x: number, y: number): Point => ({ x, y });

function mapOf(size: Size, terrainAt: (square: Point) => number): GameMap {
  return { ...emptyMap(size), terrain: Uint8Array.from(allSquares(size), terrainAt) };
}

function drawn(rows: string[]): GameMap {
  return mapOf({ width: rows[0].length, height: rows.length }, ({ x, y }) => LETTERS[rows[y][x]]);
}

function walled(width: number, height: number, isWall: (square: Point) => boolean): GameMap {
  return mapOf({ width, height }, (square) => (isWall(square) ? Terrain.wall : Terrain.open));
}

function valley(): GameMap {
  const fence = [21, 22, 23, 24, 25, 26, 27].map((x): [Point, Point] => [at(x, 10), at(x, 11)]);
  return { ...drawn(VALLEY), thinWalls: fence, portals: [at(10, 14), at(23, 15)] };
}

/** Four quarters, with gates between them, round an open square. */
function town(): GameMap {
  return walled(80, 50, ({ x, y }) => {
    const [across, down] = [Math.abs(x - 39.5), Math.abs(y - 24.5)];
    const isHouse = across > 12 && across < 17 && down > 7 && down < 12;
    return (
      isHouse ||
      (across < 1 && down > 8 && (down < 14 || down > 20)) ||
      (down < 1 && across > 12 && (across < 22 || across > 30))
    );
  });
}

const warehouse = (): GameMap => walled(32, 20, ({ x, y }) => y % 3 === 2 && y < 18 && x > 1 && x < 30 && x % 6 > 1);

const CAPTURES = [25, 314, 198, 52, 80, 249, 324, 156, 38, 208, 67, 142, 285, 330, 170].map((index) =>
  squareAt({ width: 24, height: 15 }, index),
);

type Example = Pick<Scene, "map" | "pins"> & Partial<Scene>;

const EXAMPLES: Record<ViewName, () => Example> = {
  path: () => ({ map: valley(), pins: [at(2, 18), at(27, 5)] }),
  waypoints: () => ({ map: drawn(DUNGEON), pins: [at(2, 17), at(29, 5)] }),
  turns: () => ({ map: drawn(VALLEY), pins: [at(2, 14), at(23, 4)], piece: "hex-odd-r", amount: 6 }),
  range: () => ({ map: valley(), pins: [at(9, 10)], amount: 12 }),
  flow: () => ({ map: valley(), pins: [at(25, 5), at(2, 15)], amount: 2 }),
  sight: () => ({ map: drawn(DUNGEON), pins: [at(15, 10), at(28, 9)], amount: 16 }),
  crowd: () => ({ map: town(), pins: [at(67, 39), at(12, 39), at(67, 10), at(12, 10)], amount: 1000 }),
  plan: () => ({ map: warehouse(), pins: [], piece: "wazir", amount: 30 }),
  route: () => ({ map: emptyMap({ width: 24, height: 15 }), pins: CAPTURES, piece: "knight", amount: 14 }),
  tour: () => ({ map: emptyMap({ width: 10, height: 10 }), pins: [at(0, 0)], piece: "0,3+2,2" }),
};

export function example(view: ViewName): Scene {
  return withPinsFitted({ view, piece: "octile", corners: "no-cut", amount: 0, ...EXAMPLES[view]() });
}

/** A view's example on the map and with the piece of another scene. */
export function exampleOn({ map, piece, corners }: Scene, view: ViewName): Scene {
  const scene = example(view);
  const open = allSquares(map).filter((square) => isOpen(map, square));
  const pins = scene.pins.map(({ x, y }) => {
    const scaled = at((x * map.width) / scene.map.width, (y * map.height) / scene.map.height);
    const nearest = least(open, (square) => distance(square, scaled));
    return nearest ? open.splice(open.indexOf(nearest), 1)[0] : at(0, 0);
  });
  return { ...scene, map, piece, corners, pins };
}

/** Drops pins, or scatters more on free squares while there are any, until there are as many as the slider says. */
export function withPinsFitted(scene: Scene): Scene {
  const { map } = scene;
  const count = pinCount(scene.view, scene.amount);
  const pins = scene.pins.slice(0, count);
  const taken = new Set(pins.map((pin) => indexOf(map, pin)));
  const free = allSquares(map).filter((square) => isOpen(map, square) && !taken.has(indexOf(map, square)));
  for (let seed = 7 + pins.length; pins.length < count;) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    pins.push(free.splice(Math.floor((seed / 2 ** 32) * free.length), 1)[0] ?? at(0, 0));
  }
  return { ...scene, pins };
}
