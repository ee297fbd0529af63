/** Writes the scene and the state of its answer into the controls round the board. */
import { codeOf, setUpOf } from "./code.js";
import { isOnHexagons } from "./layout.js";
import { page } from "./page.js";
import type { Scene } from "./scene.js";
import { VIEWS } from "./views.js";

export function showSettings(scene: Scene): void {
  const { title, about, slider } = VIEWS[scene.view];
  for (const button of page.views.querySelectorAll("button")) button.ariaPressed = String(button.value === scene.view);
  page.title.textContent = title;
  page.about.textContent = about;
  if (page.piece.value !== scene.piece) page.piece.value = scene.piece;
  page.preset.value = [...page.preset.options].some(({ value }) => value === scene.piece) ? scene.piece : "";
  page.corners.value = scene.corners;
  page.corners.disabled = isOnHexagons(scene.piece);
  page.amountName.hidden = page.amountRow.hidden = !slider;
  page.amountName.textContent = slider?.name ?? "";
  page.amount.min = String(slider?.least ?? 0);
  page.amount.max = String(slider?.most ?? 0);
  page.amount.value = page.amountValue.textContent = String(scene.amount);
  showCode(scene);
  // A screen reader would otherwise read out every tick.
  page.summary.ariaLive = scene.view === "crowd" ? "off" : "polite";
}

export function showCode(scene: Scene): void {
  page.code.textContent = codeOf(scene);
  // A crowd's set-up has a line for each unit, so it is written only while it shows.
  page.setUpCode.textContent = page.setUp.open ? setUpOf(scene) : "";
}

export function showWork(share: number): void {
  page.summary.textContent = "Working…";
  page.time.textContent = "";
  page.summary.classList.remove("problem");
  [page.work.hidden, page.retry.hidden] = [false, true];
  if (share > 0) page.progress.value = share;
  else page.progress.removeAttribute("value");
}

export function showStatus(text: string, { time = "", isProblem = false, canRetry = false } = {}): void {
  page.summary.textContent = text;
  page.time.textContent = time;
  page.summary.classList.toggle("problem", isProblem);
  [page.work.hidden, page.retry.hidden] = [true, !canRetry];
}

export function timeText(milliseconds: number): string {
  // Only a query that ran once can take no time by the browser's clock.
  if (milliseconds === 0) return "under 0.1 ms";
  const rounded = Number(milliseconds.toPrecision(2));
  if (rounded < 1) return `${Number((rounded * 1000).toPrecision(2))} µs`;
  return rounded < 1000 ? `${rounded} ms` : `${rounded / 1000} s`;
}
