import { type Abi, type Input, type Output, Size, Status } from "./abi.js";
import { offBoard } from "./bounds.js";
import { type ErrorCode, LIBRARY_ERRORS, LeapgridError, badArgument } from "./errors.js";
import { loadedRuntime } from "./load.js";
import { Points } from "./results.js";
import type { Runtime } from "./runtime.js";
import { type PointLike, type Records, type Rect, pointWords, rectWords, shown } from "./values.js";

/** The exports that give a status. */
export type Fallible = { [Name in keyof Abi]: ReturnType<Abi[Name]> extends number ? Name : never }[keyof Abi];

/** What a list is first given room for. Untouched pages cost nothing, and a second try repeats the search. */
const FIRST_CAPACITY = 1 << 18;
const LARGEST_BLOCK = 2 ** 31 - 8;

/** @internal The memory that one call needs for its arguments and answers. All that is read from it is a copy. */
export class Frame {
  /** Better words than the library's general ones, for the errors that this call can give. */
  causes: Partial<Record<ErrorCode, string>> | undefined;
  readonly runtime: Runtime = loadedRuntime();
  readonly #blocks: [address: number, size: number][] = [];
  readonly #given: Records[] = [];
  readonly #board: { bounds: Rect | null } | undefined;

  /** @param board What the call's squares must lie on. It is read only to explain an error. */
  constructor(board?: { bounds: Rect | null }) {
    this.#board = board;
  }

  /** Runs the body, and then frees the frame's memory. */
  use<T>(body: (frame: this) => T): T {
    this.runtime.openFrame();
    try {
      return body(this);
    } finally {
      if (!this.runtime.hasCrashed) for (const block of this.#blocks) this.runtime.call("js_release", ...block);
      this.runtime.closeFrame();
    }
  }

  /** Calls the library, and throws if it gives an error or gives up. */
  run<Name extends Fallible>(name: Name, ...args: Parameters<Abi[Name]>): number {
    return this.check(this.attempt(name, ...args));
  }

  attempt<Name extends Fallible>(name: Name, ...args: Parameters<Abi[Name]>): number {
    return this.runtime.call(name, ...args);
  }

  check(status: number): number {
    if (status >= 0 && status !== Status.GAVE_UP) return status;
    const code = status === Status.GAVE_UP ? "GAVE_UP" : (LIBRARY_ERRORS[-1 - status] ?? "INTERNAL_ERROR");
    const bounds = code === "OUT_OF_BOUNDS" ? this.#board?.bounds : null;
    const cause = bounds ? offBoard(this.#given, bounds) : this.causes?.[code];
    throw new LeapgridError(code, cause ?? this.describe(status));
  }

  protected describe(status: number): string {
    return this.readText(this.runtime.call("lg_status_string", status));
  }

  /** Asks for a list of unknown length, and again if it needs more room. It gets room for `most` items at most. */
  list(itemSize: number, attempt: (...output: Output) => number, most = Infinity): { status: number; items: Input } {
    const count = this.allocate(4);
    for (let wanted = FIRST_CAPACITY; ; wanted = this.readUint32(count)) {
      const capacity = Math.min(wanted, most);
      const items = this.allocate(capacity * itemSize);
      const status = attempt(items, capacity, count);
      if (status === Status.BUFFER_TOO_SMALL && this.readUint32(count) > capacity) continue;
      return { status: this.check(status), items: [items, this.readUint32(count)] };
    }
  }

  /** The one word, such as a handle, that a call writes. */
  result(run: (address: number) => unknown): number {
    const address = this.allocate(4);
    run(address);
    return this.readUint32(address);
  }

  allocate(size: number): number {
    const address = size > LARGEST_BLOCK ? 0 : this.runtime.call("js_allocate", size) >>> 0;
    if (address === 0) throw new LeapgridError("OUT_OF_MEMORY", `WebAssembly has no room for ${size} more bytes`);
    this.#blocks.push([address, size]);
    return address;
  }

  words(values: ArrayLike<number>): number {
    const address = this.allocate(4 * values.length);
    this.runtime.words.set(values, address >>> 2);
    return address;
  }

  records(records: Records): Input {
    this.#given.push(records);
    return [this.words(records.words), records.count];
  }

  point(point: PointLike, name: string): number {
    return this.records({ words: pointWords(point, name), count: 1, name, squares: 1 })[0];
  }

  rect(rect: Rect, name: string): number {
    return this.records({ words: rectWords(rect, name), count: 1, name, squares: 2 })[0];
  }

  bytes(values: Uint8Array): Input {
    const address = this.allocate(values.length);
    new Uint8Array(this.runtime.words.buffer).set(values, address);
    return [address, values.length];
  }

  text(value: string, name: string): number {
    if (typeof value !== "string") throw badArgument(`${name} must be a string, not ${shown(value)}`);
    if (value.includes("\0")) throw badArgument(`${name} must not hold a NUL character`);
    return this.bytes(new TextEncoder().encode(`${value}\0`))[0];
  }

  /** A view, unlike the rest: read it before the next call. */
  peek(address: number, size: number): Int32Array {
    return this.runtime.words.subarray(address >>> 2, (address >>> 2) + size / 4);
  }

  readUint32(address: number): number {
    return this.runtime.words[address >>> 2] >>> 0;
  }

  readUint32s(address: number, count: number): Uint32Array {
    return new Uint32Array(this.runtime.words.buffer, address, count).slice();
  }

  readPoints(address: number, count: number): Points {
    return new Points(this.peek(address, count * Size.POINT).slice());
  }

  readBytes(address: number, count: number): Uint8Array {
    return new Uint8Array(this.runtime.words.buffer, address, count).slice();
  }

  readText(address: number): string {
    const bytes = new Uint8Array(this.runtime.words.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** @internal */
export function withFrame<T>(body: (frame: Frame) => T): T {
  return new Frame().use(body);
}
