import type { Abi, On } from "./abi.js";
import type { Board } from "./board.js";
import { type Fallible, Frame } from "./frame.js";
import { addressOf } from "./handle.js";
import { checkOptions } from "./options.js";
import type { Runtime } from "./runtime.js";
import { Search } from "./search.js";

export interface QueryOptions {
  /** Blockers, marks, movement points, a seed or a limit of effort. */
  search?: Search;
}

export interface ResumeOptions extends QueryOptions {
  /** After GAVE_UP, the same query on the same search carries on where it stopped. */
  resume?: boolean;
}

/** Queries without a search share one, so that its scratch memory is reused. */
const defaultSearches = new WeakMap<Runtime, Search>();

function defaultSearch(runtime: Runtime): Search {
  let search = defaultSearches.get(runtime);
  if (!search) defaultSearches.set(runtime, (search = new Search()));
  return search;
}

/** @internal The frame of a call that takes a grid and a search. */
export class Query extends Frame {
  readonly on: On;
  readonly #search: Search;

  constructor(grid: Board, options: QueryOptions, names: readonly string[] = ["search"]) {
    super(grid);
    // A search in place of the options is an easy slip, and its meaning is plain.
    if (options instanceof Search) options = { search: options };
    checkOptions(options, names);
    this.#search = options.search ?? defaultSearch(this.runtime);
    this.on = [grid.address, addressOf(this.#search, Search, "search must be a Search")];
  }

  override attempt<Name extends Fallible>(name: Name, ...args: Parameters<Abi[Name]>): number {
    this.runtime.progress = this.#search.progress;
    try {
      return super.attempt(name, ...args);
    } finally {
      this.runtime.progress = undefined;
    }
  }

  protected override describe(status: number): string {
    return this.readText(this.runtime.call("lg_search_message", this.on[1])) || super.describe(status);
  }
}
