/** Checks what callers pass, and lays it out as the words of C structs. WebAssembly would wrap or round it silently. */
import { MAX_SQUARES, UINT32_MAX, UINT64_MAX } from "./abi.js";
import { LeapgridError, badArgument } from "./errors.js";

export interface Point {
  x: number;
  y: number;
}

/** `{ x, y }` or `[x, y]`. */
export type PointLike = Readonly<Point> | readonly number[] | Int32Array;

/** Points, or an Int32Array of x, y, x, y and so on. */
export type PointList = Iterable<PointLike> | Int32Array;

/** Squares, each with what ending there costs on top of the way. */
export type GoalList = Iterable<PointLike | (Point & { cost?: number })> | Int32Array;

export interface Rect extends Point {
  width: number;
  height: number;
}

/** A tag of up to 64 bits. One that is read back is a bigint only if a number cannot hold it. */
export type Id = number | bigint;

/** An array of structs. */
export interface Records {
  words: ArrayLike<number>;
  count: number;
  name: string;
  /** How many squares each struct begins with. */
  squares: number;
}

export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Like `instanceof`, but also true of what another realm made, such as a frame or a test runner's sandbox. */
export function isKind<T>(value: unknown, kind: { name: string; prototype: T }): value is T {
  return (value as Record<symbol, unknown> | null | undefined)?.[Symbol.toStringTag] === kind.name;
}

export function integer(value: unknown, name: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw badArgument(`${name} must be an integer from ${least} to ${most}, not ${shown(value)}`);
}

export function int32(value: unknown, name: string): number {
  return integer(value, name, -(2 ** 31), 2 ** 31 - 1);
}

export function uint32(value: unknown, name: string): number {
  return integer(value, name, 0, UINT32_MAX);
}

export function uint64(value: unknown, name: string): bigint {
  if (typeof value !== "bigint") return BigInt(integer(value, name, 0, Number.MAX_SAFE_INTEGER));
  if (value < 0n || value > UINT64_MAX) throw badArgument(`${name} must be from 0 to 2^64 - 1, not ${value}`);
  return value;
}

/** A limit that may be Infinity. */
export function limit32(value: number, name: string): number {
  return value === Infinity ? UINT32_MAX : uint32(value, name);
}

export function limit64(value: number | bigint, name: string): bigint {
  return value === Infinity ? UINT64_MAX : uint64(value, name);
}

/** Any number from 0 to Infinity. */
export function amount(value: unknown, name: string): number {
  if (typeof value === "number" && value >= 0) return value;
  throw badArgument(`${name} must be a number of at least 0, not ${shown(value)}`);
}

/** Costs are whole, so rounding a limit on them down changes nothing. One past the widest cost is no limit. */
export function costLimit32(maxCost: number): number {
  return Math.min(Math.floor(amount(maxCost, "maxCost")), UINT32_MAX);
}

export function costLimit64(maxCost: number): bigint {
  return amount(maxCost, "maxCost") < 2 ** 64 ? BigInt(Math.floor(maxCost)) : UINT64_MAX;
}

export function idWords(id: unknown): [low: number, high: number] {
  if (typeof id === "number" && id === id >>> 0) return [id, 0];
  const wide = uint64(id, "an id");
  return [Number(wide & 0xffffffffn), Number(wide >> 32n)];
}

/** The index of a name in its list. */
export function choice(value: unknown, name: string, names: readonly string[]): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw badArgument(`${name} must be one of ${names.map(shown).join(", ")}, not ${shown(value)}`);
  return index;
}

/** The bits of the options that are set. */
export function flagsOf<Name extends string>(
  options: Partial<Record<NoInfer<Name>, unknown>>,
  bits: Record<Name, number>,
): number {
  let flags = 0;
  for (const name in bits) if (options[name]) flags |= bits[name];
  return flags;
}

export function pointWords(point: unknown, name: string): [x: number, y: number] {
  const pair = Array.isArray(point) || ArrayBuffer.isView(point) ? (point as unknown[]) : undefined;
  if (typeof point !== "object" || point === null || (pair && pair.length !== 2))
    throw badArgument(`${name} must be {x, y} or [x, y], not ${shown(point)}`);
  const { x, y } = pair ? { x: pair[0], y: pair[1] } : (point as Point);
  if (typeof x === "number" && typeof y === "number" && x === (x | 0) && y === (y | 0)) return [x, y];
  return [int32(x, `the x of ${name}`), int32(y, `the y of ${name}`)];
}

export function squareRect(square: unknown, name: string): Rect {
  const [x, y] = pointWords(square, name);
  return { x, y, width: 1, height: 1 };
}

export function rectWords(rect: Rect, name: string): number[] {
  const [x, y] = pointWords(rect, name);
  const last = (first: number, length: unknown, side: string): number =>
    first + integer(length, `the ${side} of ${name}`, 1, 2 ** 31 - first) - 1;
  return [x, y, last(x, rect.width, "width"), last(y, rect.height, "height")];
}

/** The squares of a rectangle that needs a value for each. */
export function areaOf({ width, height }: Rect): number {
  if (width * height > MAX_SQUARES)
    throw new LeapgridError("TOO_LARGE", `${width} x ${height} is over ${MAX_SQUARES} squares`);
  return width * height;
}

export function recordsOf<T>(
  items: Iterable<T>,
  name: string,
  wordsOf: (item: T) => readonly number[],
  squares = 0,
): Records {
  if (typeof items !== "object" || !(Symbol.iterator in Object(items)))
    throw badArgument(`${name} must be a list, not ${shown(items)}`);
  const words: number[] = [];
  let count = 0;
  for (const item of items) {
    if (item === null || item === undefined) throw badArgument(`item ${count} of ${name} is ${shown(item)}`);
    for (const word of wordsOf(item)) words.push(word);
    count++;
  }
  return { words, count, name, squares };
}

export function pointRecords(points: PointList, name: string): Records {
  const each = `one of ${name}`;
  if (!isKind<Int32Array>(points, Int32Array)) return recordsOf(points, name, (point) => pointWords(point, each), 1);
  if (points.length % 2) throw badArgument(`${name} must hold pairs of x and y, not ${points.length} numbers`);
  return { words: points, count: points.length / 2, name, squares: 1 };
}

export function goalRecords(goals: GoalList): Records {
  if (isKind<Int32Array>(goals, Int32Array)) {
    const { count } = pointRecords(goals, "the goals");
    return goalRecords(Array.from({ length: count }, (_, i) => ({ x: goals[2 * i], y: goals[2 * i + 1] })));
  }
  return recordsOf(goals, "the goals", goalWords, 1);
}

function goalWords(goal: PointLike): number[] {
  return [...pointWords(goal, "a goal"), uint32((goal as { cost?: number }).cost ?? 0, "a goal's cost")];
}
