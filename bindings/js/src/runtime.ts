import type { Abi } from "./abi.js";
import { LeapgridError } from "./errors.js";

/** Return true to cancel the query. `allowed` is Infinity while there is no limit. */
export type Progress = (spent: number, allowed: number) => unknown;

/** @internal One instance of the WebAssembly module. Every call into it goes through here. */
export class Runtime {
  /** The callback of the query that is running. */
  progress: Progress | undefined;

  #exports!: Abi & { memory: WebAssembly.Memory };
  #words = new Int32Array(0);
  #crash: { cause: unknown } | undefined;
  #thrownByCallback: { error: unknown } | undefined;
  #inCallback = false;
  #openFrames = 0;
  #deferred: (() => void)[] = [];

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const progress = (_context: number, spent: bigint, allowed: bigint): number => runtime.#report(spent, allowed);
    const instance = await WebAssembly.instantiate(module, { leapgrid: { progress } });
    runtime.#exports = instance.exports as unknown as Abi & { memory: WebAssembly.Memory };
    runtime.call("js_progress"); // Fails on a module that was not built for this package.
    return runtime;
  }

  get hasCrashed(): boolean {
    return this.#crash !== undefined;
  }

  /** All of memory. Any call may grow it and so empty this view: use it at once, and keep only copies. */
  get words(): Int32Array<ArrayBuffer> {
    if (this.#words.length === 0) this.#words = new Int32Array(this.#exports.memory.buffer);
    return this.#words;
  }

  checkUsable(): void {
    if (this.#crash) {
      throw new LeapgridError("CRASHED", "leapgrid crashed, and its handles are lost: call init() again", this.#crash);
    }
    if (this.#inCallback) throw new LeapgridError("IN_CALLBACK", "a progress callback must not call leapgrid");
  }

  call<Name extends keyof Abi>(name: Name, ...args: Parameters<Abi[Name]>): ReturnType<Abi[Name]> {
    this.checkUsable();
    let result;
    try {
      result = (this.#exports[name] as (...args: unknown[]) => ReturnType<Abi[Name]>)(...args);
    } catch (cause) {
      // A trap unwinds nothing, so the heap and any handle may be half written.
      this.#crash = { cause };
      this.checkUsable();
      throw cause;
    }
    const thrown = this.#thrownByCallback;
    this.#thrownByCallback = undefined;
    if (thrown) throw thrown.error;
    return result;
  }

  openFrame(): void {
    this.checkUsable();
    this.#openFrames++;
  }

  closeFrame(): void {
    if (--this.#openFrames > 0 || this.#deferred.length === 0) return;
    for (const release of this.#deferred.splice(0)) this.whenIdle(release);
  }

  /** Frees something once no call can be using it, as one may be if a callback or a getter asks. */
  whenIdle(release: () => void): void {
    if (this.hasCrashed) return;
    if (this.#openFrames > 0) this.#deferred.push(release);
    else release();
  }

  /** An exception must not pass through the module, so it cancels the query and is thrown afterwards. */
  #report(spent: bigint, allowed: bigint): number {
    if (this.#thrownByCallback) return 1;
    this.#inCallback = true;
    try {
      // UINT64_MAX arrives as -1.
      return this.progress?.(Number(spent), allowed < 0n ? Infinity : Number(allowed)) === true ? 1 : 0;
    } catch (error) {
      this.#thrownByCallback = { error };
      return 1;
    } finally {
      this.#inCallback = false;
    }
  }
}
