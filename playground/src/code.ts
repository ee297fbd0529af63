/** A scene as a program: its set-up, and then the code that the page shows. */
import { muster, portalsOf, startsAndEnds, thinWallsOf, unitsAt } from "./inputs.js";
import source from "./queries.ts?raw";
import type { Scene } from "./scene.js";
import type { ViewName } from "./views.js";

/** The data that each view's function in queries.ts uses, by its names there. */
const INPUTS: Record<ViewName, (scene: Scene) => object> = {
  path: ({ pins: [a, b] }) => ({ a, b }),
  waypoints: ({ pins: [a, b] }) => ({ a, b }),
  turns: ({ pins: [a, b], amount: points }) => ({ a, b, points }),
  range: ({ pins: [a], amount: budget }) => ({ a, budget }),
  flow: ({ pins: goals }) => ({ goals }),
  sight: ({ pins: [a, b], amount: radius }) => ({ a, b, radius }),
  crowd: (scene) => ({ units: unitsAt(muster(scene), scene) }),
  plan: startsAndEnds,
  route: ({ pins: [a, ...pieces] }) => ({ a, pieces }),
  tour: ({ pins: [a] }) => ({ a }),
};

/** A function of queries.ts, up to its return. */
function linesOf(name: string): string {
  const [, body = ""] = new RegExp(`^export function ${name}\\(.*?\\{\\n(.*?)^  return`, "ms").exec(source) ?? [];
  return body.replace(/^ {2}/gm, "").trimEnd();
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[\n${value.map((item) => `  ${literal(item)},\n`).join("")}]`;
  if (value instanceof Uint8Array) return `[${value.join()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${literal(field)}`);
  return `{ ${fields.join(", ")} }`;
}

function constants(values: object): string[] {
  return Object.entries(values).map(([name, value]) => `const ${name} = ${literal(value)};`);
}

/** The lines that make the scene's grid, and then the very lines that its view runs. */
export function codeOf(scene: Scene): string {
  const { view, piece, corners, map } = scene;
  const portalLines = [
    "grid.addWormholes(portals);",
    "for (const { network } of portals)",
    "  grid.setWormholeCost(network, stepCost);",
  ];
  return [
    `const grid = new Grid(${JSON.stringify(piece)}, {`,
    `  terrain, corners: "${corners}",`,
    "});",
    ...(thinWallsOf(scene).length ? ["grid.setEdges(thinWalls);"] : []),
    ...(map.portals.length ? portalLines : []),
    "",
    linesOf(view),
  ].join("\n");
}

/** All that `codeOf` needs before it. */
export function setUpOf(scene: Scene): string {
  const { view, piece, map } = scene;
  const terrain = Array.from({ length: map.height }, (_, y) =>
    map.terrain.subarray(y * map.width, (y + 1) * map.width),
  );
  const code = codeOf(scene);
  const handles = ["Crowd", "Search"].filter((name) => code.includes(name.toLowerCase()));
  return [
    `import { ${["Grid", ...handles, "init"].join(", ")} } from "leapgrid";`,
    "",
    "await init();",
    ...handles.map((name) => `const ${name.toLowerCase()} = new ${name}();`),
    ...(code.includes("stepCost") ? [...constants({ piece }), linesOf("stepCostOf")] : []),
    ...constants({ ...INPUTS[view](scene), terrain }),
    ...(code.includes("thinWalls") ? constants({ thinWalls: thinWallsOf(scene) }) : []),
    ...(code.includes("portals") ? constants({ portals: portalsOf(scene) }) : []),
  ].join("\n");
}
