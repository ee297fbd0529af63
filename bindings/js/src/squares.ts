/** A byte for each square of an area, from one array or from rows. */
import { badArgument } from "./errors.js";
import { type Rect, isKind, shown } from "./values.js";

/** A value for each square: row by row in one array, or as an array of rows. */
export type Squares<Value = number> = ArrayLike<Value> | readonly ArrayLike<Value>[];

type Size = Pick<Rect, "width" | "height">;

/** @internal */
export function isRows<Value>(values: Squares<Value> | undefined): values is readonly ArrayLike<Value>[] {
  return Array.isArray(values) && typeof values[0] === "object" && values[0] !== null;
}

/** @internal In a mask it only matters whether a value is 0. */
export function maskByte(value: unknown): unknown {
  return typeof value === "number" || typeof value === "boolean" ? Number(Boolean(value)) : value;
}

function checkLength(list: unknown, name: string, length: number, items: string): void {
  const found = typeof list === "object" ? (list as ArrayLike<unknown> | null)?.length : undefined;
  if (found !== length) throw badArgument(`${name} must have ${length} ${items}, not ${found ?? shown(list)}`);
}

function rowsOf(values: Squares<unknown>, name: string, { width, height }: Size): readonly ArrayLike<unknown>[] {
  if (!isRows(values)) {
    checkLength(values, name, width * height, "values");
    return [values];
  }
  checkLength(values, name, height, `rows of ${width}`);
  for (const [y, row] of values.entries()) checkLength(row, `row ${y} of ${name}`, width, "values");
  return values;
}

/** @internal Exactly width x height bytes. */
export function bytesOf(
  values: Squares<unknown>,
  name: string,
  size: Size,
  convert = (value: unknown) => value,
): Uint8Array {
  const rows = rowsOf(values, name, size);
  if (isKind(values, Uint8Array)) return values;
  const bytes = new Uint8Array(size.width * size.height);
  let filled = 0;
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      const value = convert(row[x]);
      if (typeof value !== "number" || value !== (value & 255)) {
        const place = isRows(values) ? `[${y}][${x}]` : `[${x}]`;
        throw badArgument(`${name} at ${place} must be an integer from 0 to 255, not ${shown(value)}`);
      }
      bytes[filled++] = value;
    }
  }
  return bytes;
}
