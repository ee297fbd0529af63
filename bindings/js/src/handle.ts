/// <reference lib="esnext.disposable" preserve="true" />
import { LeapgridError, badArgument } from "./errors.js";
import { loadedRuntime } from "./load.js";

type Destructor = "lg_grid_free" | "lg_search_free" | "lg_flow_free" | "lg_crowd_free";

const collector = new FinalizationRegistry<() => void>((release) => {
  release();
});

/** Something in WebAssembly's memory. It is freed by `free()`, by `using`, or else when it is collected. */
export abstract class Handle {
  readonly #runtime = loadedRuntime();
  readonly #kind: string;
  readonly #release: () => void;
  #address: number;

  /** @internal */
  constructor(kind: string, address: number, destructor: Destructor) {
    this.#kind = kind;
    this.#address = address;
    this.#release = releaser(address, destructor);
    collector.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new LeapgridError("FREED", `this ${this.#kind} has been freed`);
    this.#runtime.checkUsable();
    return this.#address;
  }

  /** Gives the memory back at once. Calling it again is harmless; any other use then throws FREED. */
  free(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    collector.unregister(this);
    this.#release();
  }

  /** With a tag of its own, Vue does not wrap a handle in a proxy, which would hide its private fields. */
  get [Symbol.toStringTag](): string {
    return `leapgrid ${this.#kind}`;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** Made outside the class, because a closure that held the handle would keep it from being collected. */
function releaser(address: number, destructor: Destructor): () => void {
  const runtime = loadedRuntime();
  return () => {
    runtime.whenIdle(() => runtime.call(destructor, address));
  };
}

/** @internal The library cannot tell one kind of handle from another, so each argument is checked here. */
export function addressOf(handle: unknown, kind: abstract new (...args: never[]) => Handle, expected: string): number {
  if (!(handle instanceof kind)) throw badArgument(expected);
  return handle.address;
}
