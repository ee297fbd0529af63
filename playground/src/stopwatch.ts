/** Browsers blur their clocks, so runs are timed in batches that last this long. */
const BATCH_MS = 2;
const BATCHES = 5;

function meanTime(query: () => unknown): number {
  const began = performance.now();
  for (let runs = 1; ; runs++) {
    query();
    const elapsed = performance.now() - began;
    if (elapsed >= BATCH_MS) return elapsed / runs;
  }
}

/** Runs a query, and keeps the time that it took. */
export class Stopwatch {
  milliseconds = 0;

  /** @param budget The milliseconds for which a query may be run again. */
  constructor(readonly budget: number) {}

  /** For a query that changes something. */
  once<T>(query: () => T): T {
    const began = performance.now();
    const result = query();
    this.milliseconds = performance.now() - began;
    return result;
  }

  /** The best of a few batches. */
  best<T>(query: () => T): T {
    const deadline = performance.now() + this.budget;
    const result = this.once(query);
    for (let batch = 0; batch < BATCHES && performance.now() < deadline; batch++) {
      this.milliseconds = Math.min(this.milliseconds || Infinity, meanTime(query));
    }
    return result;
  }
}
