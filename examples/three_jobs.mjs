// The three jobs from WebAssembly: node three_jobs.mjs leapgrid.wasm
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const lg = instance.exports;

// Pages that we add are ours: the library's allocator never touches them.
const PAGE = 65536;
let unused = lg.memory.grow(1) * PAGE;

// Returns the address of so many new 32-bit words, which start with the given values.
function words(count, values = []) {
  const address = unused;
  unused += Math.ceil(count / 2) * 8;
  new Int32Array(lg.memory.buffer, address, count).set(values);
  return address;
}

const integers = (...values) => words(values.length, values);

function text(string) {
  const bytes = new TextEncoder().encode(string);
  const address = words((bytes.length >> 2) + 1);
  new Uint8Array(lg.memory.buffer).set(bytes, address);
  return address;
}

// Any call may grow the memory, which spoils earlier views of it.
const view = () => new DataView(lg.memory.buffer);

function check(status) {
  if (status === 0) return;
  const bytes = new Uint8Array(lg.memory.buffer, lg.lg_status_string(status));
  throw new Error(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
}

const moves = words(2);
check(lg.quick_knight(integers(0, 7, 7, 7, 7, 0), 3, moves));
console.log(`captures: ${view().getBigUint64(moves, true)} moves`);

const path = words(2 * 64);
check(lg.piece_tour(text("knight"), 8, 8, integers(0, 0), path, 64));
console.log(`tour: ${new Set(new BigUint64Array(lg.memory.buffer, path, 64)).size} squares`);

const handle = words(1);
const journey = words(16);
check(lg.lg_grid_new(text("king"), 0, handle));
const grid = view().getUint32(handle, true);
// A wormhole is x, y, two words of id, network and flags.
check(lg.lg_grid_add_wormholes(grid, integers(3, 9, 1, 0, 0, 0, 40, 70, 2, 0, 0, 0), 2));
check(lg.lg_grid_shortest_journey(grid, 0, integers(3, 10), integers(45, 78), journey));
console.log(`journey: cost ${view().getBigUint64(journey, true)}`);
lg.lg_grid_free(grid);
