/** Finds which square made the library say OUT_OF_BOUNDS. */
import type { Point, Records, Rect } from "./values.js";

function* squaresOf({ words, count, squares }: Records): Generator<Point> {
  const stride = words.length / count;
  for (let first = 0; first < words.length; first += stride) {
    for (let word = first; word < first + 2 * squares; word += 2) yield { x: words[word], y: words[word + 1] };
  }
}

/** @internal Names the first square of the arguments that is off the board, if any is. */
export function offBoard(given: readonly Records[], { x, y, width, height }: Rect): string | undefined {
  const [lastX, lastY] = [x + width - 1, y + height - 1];
  for (const records of given) {
    for (const square of squaresOf(records)) {
      if (square.x >= x && square.x <= lastX && square.y >= y && square.y <= lastY) continue;
      const board = `the board, which runs from (${x}, ${y}) to (${lastX}, ${lastY})`;
      return `${records.name}: (${square.x}, ${square.y}) is off ${board}`;
    }
  }
  return undefined;
}
