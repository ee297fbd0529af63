/** Checks objects of options. One that is misspelt or meant for another call would otherwise be ignored. */
import { badArgument } from "./errors.js";
import { shown } from "./values.js";

/** @internal The names of an interface's options. */
export type OptionNames<Options> = readonly (keyof Options & string)[];

/** @internal */
export function checkOptions(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw badArgument(`the options must be an object with any of { ${names.join(", ")} }, not ${shown(options)}`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || names.includes(name)) continue;
    throw badArgument(`this call has no option ${shown(name)}; it takes { ${names.join(", ")} }`);
  }
}
