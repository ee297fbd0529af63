/** Holds the scene, and joins the controls, the board and the solver. */
import type { Corners, Point } from "leapgrid";
import { Board } from "./board.js";
import { codeOf, setUpOf } from "./code.js";
import { example, exampleOn, withPinsFitted } from "./examples.js";
import { BadLink, linkOf, sceneOf } from "./link.js";
import type { Outcome, Question } from "./messages.js";
import { page } from "./page.js";
import { showCode, showSettings, showStatus, showWork, timeText } from "./panel.js";
import { Player } from "./player.js";
import { type Scene, emptyMap } from "./scene.js";
import { Solver } from "./solver.js";
import type { Tool } from "./tools.js";
import { VIEWS, type ViewName } from "./views.js";

/** Browsers limit how often the address may change. */
const LINK_DELAY_MS = 400;

/** The board edits it in place. Any other change replaces it, and so disowns the answers on their way. */
let scene = example("path");
let units: Point[] | undefined;
let linkTimer: number | undefined;

const board = new Board(page.board, scene, () => {
  // A crowd takes its edits with the next tick.
  if (!units) ask();
  sceneChanged();
});
const player = new Player((moment) => board.showMoment(moment));
const solver = new Solver({ working: showWaiting, done: showOutcome });

function ask(): void {
  solver.ask({ scene, units });
}

/** An old answer would lead through what has been built since. A crowd only stands still. */
function showWaiting(share: number): void {
  if (!units) clearAnswer();
  showWork(share);
}

function showOutcome(outcome: Outcome, question: Question): void {
  if (question.scene !== scene) return;
  if (outcome.kind === "problem") return showNoAnswer(outcome.message, { isProblem: true });
  const { picture, milliseconds } = outcome;
  units = scene.view === "crowd" ? picture.ticks?.at(-1) : undefined;
  showStatus(picture.summary, { time: timeText(milliseconds) + (units ? " a tick" : "") });
  board.showPicture(picture);
  if (!units) return player.load(picture.moves ?? 0);
  player.loadTick(() => {
    if (!solver.isBusy) ask();
  });
}

function showNoAnswer(...status: Parameters<typeof showStatus>): void {
  showStatus(...status);
  clearAnswer();
}

function clearAnswer(): void {
  units = undefined;
  board.showPicture(undefined);
  player.reset();
}

function writeLink(): void {
  history.replaceState(null, "", `#${linkOf(scene)}`);
}

function sceneChanged(): void {
  page.notice.textContent = "";
  page.share.textContent = "Copy link";
  page.copyCode.textContent = "Copy code";
  showSettings(scene);
  clearTimeout(linkTimer);
  linkTimer = setTimeout(writeLink, LINK_DELAY_MS);
}

function open(next: Scene): void {
  scene = next;
  board.showScene(scene);
  showNoAnswer("");
  sceneChanged();
  ask();
}

/** For what replaces the map: the browser's Back button brings it back. */
function openAsNewEntry(next: Scene): void {
  writeLink();
  if (linkOf(next) !== linkOf(scene)) history.pushState(null, "", `#${linkOf(next)}`);
  open(next);
}

function openLink(): void {
  try {
    open(sceneOf(location.hash.slice(1) || "view=path"));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    open(example("path"));
    page.notice.textContent = `This link cannot be opened: ${error.message}. Here is an example instead.`;
  }
  // The address stays as it was given, so that a bad one can be mended.
  clearTimeout(linkTimer);
}

/** A page that is not served securely has no clipboard, so `advice` says how to copy by hand. */
async function copy(button: HTMLElement, text: string, advice: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    page.notice.textContent = advice;
    page.notice.scrollIntoView({ block: "nearest" });
  }
}

function copyLink(): void {
  writeLink();
  void copy(page.share, location.href, "The link is in the address bar: copy it from there.");
}

function copyCode(): void {
  void copy(
    page.copyCode,
    `${setUpOf(scene)}\n\n${codeOf(scene)}\n`,
    "Open the set-up, and copy it and the code by hand.",
  );
}

for (const view of Object.keys(VIEWS) as ViewName[]) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    value: view,
    textContent: VIEWS[view].title,
  });
  button.addEventListener("click", () => openAsNewEntry(page.keep.checked ? exampleOn(scene, view) : example(view)));
  page.views.append(button);
}

page.tools.addEventListener("change", ({ target }) => (board.tool = (target as HTMLInputElement).value as Tool));
page.preset.addEventListener("change", () => open({ ...scene, piece: page.preset.value }));
page.piece.addEventListener("input", () => open({ ...scene, piece: page.piece.value }));
page.corners.addEventListener("change", () => open({ ...scene, corners: page.corners.value as Corners }));
page.amount.addEventListener("input", () => open(withPinsFitted({ ...scene, amount: page.amount.valueAsNumber })));
page.reset.addEventListener("click", () => openAsNewEntry(example(scene.view)));
page.clear.addEventListener("click", () => openAsNewEntry({ ...scene, map: emptyMap(scene.map) }));
page.share.addEventListener("click", copyLink);
page.copyCode.addEventListener("click", copyCode);
page.setUp.addEventListener("toggle", () => showCode(scene));
page.retry.addEventListener("click", () => open(scene));
page.cancel.addEventListener("click", () => {
  solver.cancel();
  showNoAnswer("Cancelled.", { canRetry: true });
});
addEventListener("hashchange", openLink);
openLink();
