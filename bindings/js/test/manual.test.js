// The examples of docs/javascript.md, which is the package's README.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import * as leapgrid from "leapgrid";

const manual = readFileSync("node_modules/leapgrid/README.md", "utf8");
const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code.replace(/^import .*/m, ""));
const AsyncFunction = (async () => {}).constructor;

function run(code, scope, self) {
  const names = { ...leapgrid, ...scope };
  return new AsyncFunction(...Object.keys(names), code).call(self, ...Object.values(names));
}

test("the README links to no file, since the package holds none of the manual's", () => {
  assert.doesNotMatch(manual, /\]\((?!#|https:)/);
});

test("the types need nothing that Node's lack", () => {
  const folder = "node_modules/leapgrid/dist";
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".d.ts"))) {
    assert.doesNotMatch(readFileSync(`${folder}/${file}`, "utf8"), /[:|<] ?(WebAssembly\.|BufferSource)/, file);
  }
});

test("the first example prints what it says", async () => {
  const printed = [];
  await run(examples[0], { console: { log: (...values) => printed.push(values.join(" ")) } });
  assert.deepEqual(
    printed,
    [...examples[0].matchAll(/console\.log.*\/\/ (.*)/g)].map(([, text]) => text),
  );
});

test("the Phaser example walks round a wall", async () => {
  const tiles = [".#.", "..."].map((row) => [...row].map((letter) => ({ collides: letter === "#" })));
  const layer = {
    layer: { data: tiles },
    worldToTileXY: (x, y) => ({ x: Math.floor(x / 16), y: Math.floor(y / 16) }),
    getTileAt: (x, y) => ({ getCenterX: () => 16 * x + 8, getCenterY: () => 16 * y + 8 }),
    getTileAtWorldXY: (x, y) => (x < 48 ? { x: Math.floor(x / 16), y: Math.floor(y / 16) } : null),
  };
  let click, walked;
  const scene = {
    input: { on: (_, handler) => (click = handler) },
    events: { once: () => {} },
    tweens: { killTweensOf: () => {}, chain: ({ tweens }) => (walked = tweens.flatMap(({ x, y }) => [x, y])) },
  };
  await run(
    examples.find((code) => code.includes("tweens")),
    { layer, hero: { x: 8, y: 8 } },
    scene,
  );
  click({ worldX: 99, worldY: 8 });
  click({ worldX: 40, worldY: 8 });
  assert.deepEqual(walked, [8, 24, 24, 24, 40, 24, 40, 8]);
  click({ worldX: 9, worldY: 9 });
  assert.deepEqual(walked, [8, 8], "a click on the hero stops it");
});
