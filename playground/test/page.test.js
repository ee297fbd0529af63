// Uses the built page, in the folder that $PLAYGROUND names, as a visitor would. Screenshots go to $SCREENSHOTS.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, serve } from "../../bindings/js/test/browser.js";

const [site, browser] = await Promise.all([serve(process.env.PLAYGROUND), launchChromium()]);
after(() => Promise.all([browser.close(), site.close()]));

/** make builds it beside the page. */
const PACKAGE = String(pathToFileURL(`${process.env.PLAYGROUND}/../npm/package/dist/index.js`));
const DESKTOP = { viewport: { width: 1280, height: 760 }, permissions: ["clipboard-read", "clipboard-write"] };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** A board of 8 x 5, with A at (0, 2) and B at (7, 2). */
const SMALL = "view=path&piece=wazir&corners=free&amount=0&size=8x5&pins=16.23&portals=&thin=&terrain=40o";

async function visit(t, link, device = DESKTOP) {
  const page = await browser.newPage(device);
  const errors = [];
  page.setDefaultTimeout(120000);
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${site.url}#${link}`);
  return page;
}

const says = (page, text, id = "#summary") => page.locator(id).filter({ hasText: text }).waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });
const pick = (page, tool) =>
  page
    .locator("#tools")
    .getByText(RegExp(`^\\s*${tool}`))
    .click();

async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

/** Where the middle of a square of the board is on the screen. */
async function spot(page, x, y, columns = 8) {
  const box = await page.locator("#board").boundingBox();
  return [box.x + ((x + 0.5) * box.width) / columns, box.y + ((y + 0.5) * box.width) / columns];
}

async function drag(page, from, to = from) {
  await page.mouse.move(...(await spot(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, ...to)));
  await page.mouse.up();
}

test("each view opens on an answer, with its time and its code", async (t) => {
  const page = await visit(t, "");
  for (const [view, answer, call] of [
    ["Path", /^\d+ moves, cost/, "grid.path("],
    ["Waypoints", /waypoints for/, "waypoints: true"],
    ["Turns", /moves in \d+ turns/, "setMovementPoints("],
    ["Range", /within reach/, "grid.range("],
    ["Flow", /way to a goal/, "grid.flow("],
    ["Sight", /A sees B/, "grid.sight("],
    ["Crowd", /1,000 units/, "crowd.step("],
    ["Plan", /30 units in \d+ ticks/, "grid.plan("],
    ["Captures", /14 captures.*proved/, "grid.route("],
    ["Tour", /tour of 100 squares/, "grid.tour("],
  ]) {
    await button(page, view).click();
    await says(page, answer);
    await says(page, /\d (µs|ms|s)/, "#time");
    await says(page, call, "#code");
    await screenshot(page, view);
  }
  await page.getByLabel("Moves played").fill("41");
  await says(page, "41 / 99", "#counter");
  await button(page, "Play").click();
  await says(page, /^[5-9]\d \//, "#counter");
});

test("each tool changes the path, and the link restores it all", async (t) => {
  const page = await visit(t, SMALL);
  await says(page, "7 moves, cost 7.");
  for (const [tool, from, to, answer] of [
    ["Wall", [3, 0], [3, 4], "B is cut off"],
    ["Erase", [3, 2], [3, 2], "7 moves, cost 7."],
    ["Forest", [3, 2], [3, 2], "cost 9."],
    ["Water", [3, 2], [3, 2], "cost 12."],
    ["Thin wall", [5.4, 1], [5.4, 3.4], "11 moves, cost 16."],
    ["Portal", [1, 2], [1, 2], "cost 16."],
    ["Portal", [6, 2], [6, 2], "3 moves, cost 3."],
    ["Move", [7, 2], [7, 0], "5 moves, cost 5."],
    ["Move", [0, 2], [0, 3], "6 moves, cost 6."],
  ]) {
    await pick(page, tool);
    await drag(page, from, to);
    await says(page, answer);
  }
  await button(page, "Copy link").click();
  const other = await visit(t, new URL(await page.evaluate(() => location.href)).hash.slice(1));
  await says(other, "6 moves, cost 6.");
  const pixels = (tab) =>
    tab.locator("#board").evaluate((board) => new Promise(requestAnimationFrame).then(() => board.toDataURL()));
  assert.ok((await pixels(other)) === (await pixels(page)), "the two boards look the same");
});

/** Runs what "Copy code" gives on the built package, and gives the value of an expression at its end. */
async function runCopiedCode(page, expression) {
  await button(page, "Copy code").click();
  await says(page, "Copied", "#copy-code");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(code.includes(await page.locator("#code").textContent()));
  const program = `${code.replace('"leapgrid"', JSON.stringify(PACKAGE))}export default ${expression};`;
  return (await import(`data:text/javascript,${encodeURIComponent(program)}`)).default;
}

test("the code of each view runs, and gives the page's answer", async (t) => {
  const page = await visit(t, "");
  await page.getByText("The set-up and the map").click();
  await says(page, "await init();", "#set-up-code");
  const twoPortals = SMALL.replace("portals=", "portals=0.7.17.22").replace("thin=", "thin=16.17");
  for (const [link, answer] of [
    [twoPortals, "`${path.length} moves, cost ${path.cost}.`"],
    ["view=path", "`${path.length} moves, cost ${path.cost}.`"],
    ["view=waypoints", "`${path.length} waypoints`"],
    ["view=turns", "`in ${[...path].filter((step) => step.newTurn).length + 1} turns`"],
    ["view=range", "`${squares.length} squares`"],
    ["view=flow", "`${costs.filter((cost) => cost < 1e9).length} squares`"],
    ["view=sight", "`${seen.length} squares`"],
    ["view=crowd", "`${steps.length.toLocaleString('en')} units`"],
    ["view=plan", "`Cost ${plan.cost},`"],
    ["view=route", "`Cost ${route.cost},`"],
    ["view=tour", "`tour of ${tour.length} squares`"],
  ]) {
    await page.goto(`${site.url}#${link}`);
    await says(page, "Copy code", "#copy-code");
    await says(page, await runCopiedCode(page, answer));
  }
});

test("Back restores a map that a button replaced", async (t) => {
  const page = await visit(t, SMALL);
  await pick(page, "Wall");
  await drag(page, [3, 0], [3, 4]);
  for (const [name, answer] of [
    ["Clear map", "7 moves"],
    ["Reset", "cheapest move"],
    ["Tour", "A tour"],
  ]) {
    await button(page, name).click();
    await says(page, answer);
    await page.goBack();
    await says(page, "B is cut off");
  }
});

test("a large unit is dragged by its middle, as far as it fits", async (t) => {
  const page = await visit(t, SMALL.replace("wazir", "2x2+wazir").replace("16.23", "16.22"));
  await drag(page, [0.7, 2.7], [0.7, 4.4]);
  await page.waitForURL(/pins=24\.22&/);
});

test("the keyboard closes any side of a cell", async (t) => {
  const page = await visit(t, SMALL);
  await pick(page, "Thin wall");
  await page.locator("#board").press("ArrowRight");
  await page.locator("#keys").waitFor();
  for (const side of [9, 16, 18, 25, 9]) {
    await page.keyboard.press("Space");
    await page.waitForURL(RegExp(`thin=17.${side}&`));
  }
});

test("an odd scene says what is the matter", async (t) => {
  const page = await visit(t, "view=path");
  await page.getByLabel("Piece", { exact: true }).selectOption("2x2 octile");
  await says(page, /^\d+ moves/);
  const plan = SMALL.replace("path", "plan").replace("amount=0", "amount=2");
  for (const [link, answer] of [
    [SMALL.replace("40o", "16ox23o"), "does not fit at A"],
    [plan.replace("16.23", "1.2.1.3"), "units 1 and 2 start on the same square"],
    [plan.replace("16.23", "1.2.3.2"), "units 1 and 2 end on the same square"],
    [SMALL.replace("wazir", "2x2+wazir").replace("16.23", "7.0"), "does not fit at A"],
    [
      SMALL.replace("path&piece=", "range&piece=2x2+").replace("amount=0", "amount=1").replace("16.23", "0"),
      "8 squares",
    ],
    [SMALL.replace("path", "crowd").replace("amount=0", "amount=99").replace("16.23", "1.2.3.4"), "no room for more"],
  ]) {
    await page.goto(`${site.url}#${link}`);
    await says(page, answer);
  }
});

test("any piece, the keyboard, and a map that is kept", async (t) => {
  const page = await visit(t, SMALL);
  await page.getByLabel("Piece", { exact: true }).selectOption("rook");
  await says(page, "1 move, cost 1.");
  await page.getByLabel("As text").fill("hex-odd-r");
  await says(page, "7 moves");
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.locator("#board").press(key);
  await says(page, "2 moves");
  await page.getByLabel("Keep my map").check();
  await button(page, "Tour").click();
  await says(page, "A tour of 40 squares");
  await button(page, "Waypoints").click();
  await says(page, "This view cannot use this piece");
});

test("a bad link or piece gets a plain message, and text stays text", async (t) => {
  const markup = "<b id=markup>x</b>";
  const page = await visit(t, SMALL.replace("wazir", encodeURIComponent(markup)));
  await says(page, `"${markup}" is not a piece`);
  await says(page, markup, "#code");
  for (const [link, reason] of [
    [`view=${encodeURIComponent(markup)}`, `there is no view "${markup}"`],
    ["%%%", "it has no view"],
    [SMALL.slice(0, -3), "terrain does not fit"],
    [SMALL.replace("8x5", "99999x99999"), "width must be from 1 to 80"],
    [SMALL.replace("16.23", "16.40"), "pins must be from 0 to 39"],
    [SMALL.replace("16.23", "16"), "wrong number of pins"],
  ]) {
    await page.goto(`${site.url}#${link}`);
    await says(page, reason, "#notice");
    await says(page, /^\d+ moves/);
    assert.equal(await page.locator("#markup").count(), 0);
  }
});

test("long work can be cancelled, or left for another view", async (t) => {
  const page = await visit(t, "view=plan");
  await says(page, "30 units");
  await page.getByLabel("Units").fill("60");
  await says(page, "60 units");
  // The old plan must not play on through a new wall.
  await pick(page, "Wall");
  const isOnlyWorking = () => !document.querySelector("#work").hidden && document.querySelector("#player").hidden;
  await Promise.all([page.waitForFunction(isOnlyWorking), page.mouse.click(...(await spot(page, 1, 2, 32)))]);
  await page.getByLabel("Units").fill("200");
  await button(page, "Cancel").click();
  await says(page, "Cancelled");
  await button(page, "Run again").click();
  await page.locator("#progress[value]").waitFor();
  await button(page, "Range").click();
  await says(page, "within reach");
});

test("a crowd takes orders", async (t) => {
  const link = "view=crowd&piece=king&corners=free&amount=8&size=16x10&pins=17.30.129.142&portals=&thin=&terrain=160o";
  const page = await visit(t, link);
  await says(page, "8 units, 8 arrived");
  await button(page, "Pause").click();
  await page.mouse.click(...(await spot(page, 8, 5, 16)));
  await page.waitForURL(/pins=88\.88\.88\.88/);
  const setOff = page.waitForFunction(() => /[0-7] arrived/.test(document.querySelector("#summary").textContent));
  await Promise.all([setOff, button(page, "Play").click()]);
  await says(page, "8 units, 8 arrived");
});

test("on a phone it fits, takes touches, and labels every control", async (t) => {
  const page = await visit(t, SMALL, PHONE);
  await says(page, "7 moves");
  await page.touchscreen.tap(...(await spot(page, 4, 2)));
  await says(page, "4 moves");
  const session = await page.context().newCDPSession(page);
  const touch = (type, [x, y] = []) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y }] : [] });
  await touch("touchStart", await spot(page, 0, 2));
  await touch("touchMove", await spot(page, 0, 0));
  // A finger that lifts while it moves starts a fling, and Chromium takes the next tap only as its end.
  await page.waitForTimeout(300);
  await touch("touchEnd");
  await says(page, "6 moves");
  await button(page, "Captures").tap();
  await says(page, "14 captures");
  await screenshot(page, "phone");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const unlabelled = await page
    .locator("input, select, canvas")
    .evaluateAll((controls) =>
      controls.filter((control) => !control.ariaLabel && !control.labels?.[0]?.textContent).map(({ id }) => id),
    );
  assert.deepEqual(unlabelled, []);
});
