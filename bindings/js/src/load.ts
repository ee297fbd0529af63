import { LeapgridError } from "./errors.js";
import { Runtime } from "./runtime.js";

/** Where leapgrid.wasm is, or its contents. */
export type Source = string | URL | Response | ArrayBuffer | ArrayBufferView | CompiledModule;

/** A `WebAssembly.Module`, for which Node's types have no name. */
type CompiledModule = object;

const ADVICE = "Serve leapgrid/leapgrid.wasm, and give init() its URL or its bytes";

let current: Runtime | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly module, by default from beside this file. Await it once in each thread.
 * Later calls do nothing, unless the module has crashed.
 */
export async function init(source?: Source | Promise<Source>): Promise<void> {
  if (current && !current.hasCrashed) return;
  loading ??= load(source).finally(() => (loading = undefined));
  await loading;
}

/** @internal */
export function loadedRuntime(): Runtime {
  if (!current) throw new LeapgridError("NOT_LOADED", "await init() before using leapgrid");
  return current;
}

async function load(source: Source | Promise<Source> | undefined): Promise<void> {
  try {
    // Bundlers know this expression, and copy the file.
    current = await Runtime.start(await compile((await source) ?? new URL("./leapgrid.wasm", import.meta.url)));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new LeapgridError("LOAD_FAILED", `cannot load leapgrid.wasm: ${reason}. ${ADVICE}`, { cause });
  }
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await read(source));
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`${source.url} gave status ${source.status}`);
    // Many servers answer for a missing file with their front page.
    if (source.headers.get("content-type")?.startsWith("text/html")) throw new Error(`${source.url} gave a web page`);
    return compile(await source.arrayBuffer());
  }
  return WebAssembly.compile(source as BufferSource);
}

async function read(place: string | URL): Promise<Response | Uint8Array> {
  const inNode =
    typeof (globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node === "string";
  if (!inNode || /^(https?|data|blob):/.test(String(place))) return fetch(place);
  // The name is hidden from bundlers, which would look for it in a build for browsers.
  const name = "node:fs/promises";
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(path: string | URL): Promise<Uint8Array>;
  };
  return files.readFile(String(place).startsWith("file:") ? new URL(place) : place);
}
