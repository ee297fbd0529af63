/** What needs no grid. */
import { Size, Status } from "./abi.js";
import { Frame, withFrame } from "./frame.js";
import { checkOptions } from "./options.js";
import { pieceText } from "./pieces.js";
import { type Points, costAt } from "./results.js";
import type { Point, PointLike, PointList, Rect } from "./values.js";
import { areaOf, integer, pointRecords, pointWords, shown } from "./values.js";

/** The library's version, such as "1.2.0". */
export function version(): string {
  const number = withFrame((frame) => frame.runtime.call("lg_version"));
  return [number / 10000, (number / 100) % 100, number % 100].map(Math.floor).join(".");
}

/** Reads such as "3 4" or "(3, 4)". */
export function parsePoint(text: string): Point {
  return withFrame((frame) => {
    frame.causes = { BAD_POINT: `${shown(text)} is not two 32-bit integers` };
    const point = frame.allocate(Size.POINT);
    frame.run("lg_point_parse", frame.text(text, "the text"), point);
    const [x, y] = frame.peek(point, Size.POINT);
    return { x, y };
  });
}

/** Knight moves between two squares of the infinite board. */
export function knightDistance(start: PointLike, end: PointLike): number {
  return withFrame((frame) =>
    Number(frame.runtime.call("lg_knight_distance", ...pointWords(start, "the start"), ...pointWords(end, "the end"))),
  );
}

/** The fewest knight moves from (0, 0) that capture every piece. It is always proved for up to 20. */
export function quickKnight(pieces: PointList): { moves: number; proved: boolean } {
  return withFrame((frame) => {
    const moves = frame.allocate(8);
    const status = frame.run("quick_knight", ...frame.records(pointRecords(pieces, "the pieces")), moves);
    return { moves: costAt(frame.peek(moves, 8), 0), proved: status === Status.OK };
  });
}

/** An open tour of an empty board, or null if there is none. The default piece leaps three straight or two diagonally. */
export function pieceTour(
  width: number,
  height: number,
  options: { piece?: string; start?: PointLike } = {},
): Points | null {
  checkOptions(options, ["piece", "start"]);
  const bounds = {
    x: 0,
    y: 0,
    width: integer(width, "the width", 1, 2 ** 31),
    height: integer(height, "the height", 1, 2 ** 31),
  };
  const squares = areaOf(bounds);
  return new Frame({ bounds }).use((frame) => {
    frame.causes = { UNSUPPORTED: "a tour takes no piece that is large, lame, rides or leaps only one way" };
    const text = options.piece === undefined ? 0 : pieceText(frame, options.piece);
    const from = options.start ? frame.point(options.start, "the start") : 0;
    const path = frame.allocate(squares * Size.POINT);
    const status = frame.run("piece_tour", text, width, height, from, path, squares);
    return status === Status.OK ? frame.readPoints(path, squares) : null;
  });
}

/** The board as a ruled table of visit numbers. */
export function formatTour(tour: PointList, bounds: Pick<Rect, "width" | "height"> & Partial<Point>): string {
  const board = { bounds: { x: 0, y: 0, ...bounds } };
  return new Frame(board).use((frame) => {
    frame.causes = { BAD_ARGUMENT: "the tour repeats a square" };
    const rect = frame.rect(board.bounds, "the bounds");
    const path = frame.records(pointRecords(tour, "the tour"));
    return frame.readText(frame.list(1, (...text) => frame.attempt("lg_tour_format", rect, ...path, ...text)).items[0]);
  });
}
