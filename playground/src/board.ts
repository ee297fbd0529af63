import type { Point } from "leapgrid";
import { drawCursor, drawMoving, drawStill } from "./draw.js";
import { Layout } from "./layout.js";
import type { Picture } from "./messages.js";
import { Pen } from "./pen.js";
import { type Scene, distance, isOnBoard } from "./scene.js";
import { Editor, type Stroke, type Tool } from "./tools.js";

/** How far from a pin, in CSS pixels, a finger still picks it up. */
const FINGER_REACH = 20;
/** A fast drag is filled in with spots this far apart. */
const SPOT_SPACING = 0.2;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The canvas: it draws the scene, and edits it by mouse, touch and keyboard. */
export class Board {
  tool: Tool = "move";

  readonly #canvas: HTMLCanvasElement;
  /** What stands still is drawn here once, and copied for each frame. */
  readonly #backdrop = document.createElement("canvas");
  readonly #editor = new Editor();
  readonly #onEdit: () => void;
  #scene: Scene;
  #layout: Layout;
  #picture: Picture | undefined;
  #moment = 0;
  #cursor: Point | undefined;
  #drag: { pointer: number; stroke: Stroke; last: Point } | undefined;
  #isBackdropStale = true;
  #isFrameDue = false;

  constructor(canvas: HTMLCanvasElement, scene: Scene, onEdit: () => void) {
    [this.#canvas, this.#scene, this.#onEdit] = [canvas, scene, onEdit];
    this.#layout = new Layout(scene.piece, scene.map);
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#dragTo(event));
    canvas.addEventListener("lostpointercapture", () => (this.#drag = undefined));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("focus", () => this.#focus());
    canvas.addEventListener("blur", () => this.#redraw(false));
    new ResizeObserver(() => this.#redraw(true)).observe(canvas);
  }

  showScene(scene: Scene): void {
    if (scene.view !== this.#scene.view) this.#editor.forgetPin();
    [this.#scene, this.#drag, this.#cursor] = [scene, undefined, undefined];
    this.#layout = new Layout(scene.piece, scene.map);
    const { width, height } = this.#layout.extent;
    this.#canvas.style.setProperty("--shape", String(width / height));
    this.#redraw(true);
  }

  showPicture(picture: Picture | undefined): void {
    this.#picture = picture;
    // A crowd has a picture for each tick, and nothing in it stands still.
    this.#redraw(this.#scene.view !== "crowd");
  }

  showMoment(moment: number): void {
    this.#moment = moment;
    this.#redraw(false);
  }

  #redraw(backdropToo: boolean): void {
    this.#isBackdropStale ||= backdropToo;
    if (!this.#isFrameDue) requestAnimationFrame(() => this.#draw());
    this.#isFrameDue = true;
  }

  #draw(): void {
    this.#isFrameDue = false;
    const [canvas, { extent }] = [this.#canvas, this.#layout];
    const scale = Math.max(1, canvas.clientWidth * devicePixelRatio) / extent.width;
    const penOn = (surface: HTMLCanvasElement): Pen =>
      new Pen(surface.getContext("2d") as CanvasRenderingContext2D, this.#layout, scale);
    if (this.#isBackdropStale) {
      canvas.width = this.#backdrop.width = Math.round(extent.width * scale);
      canvas.height = this.#backdrop.height = Math.ceil(extent.height * scale);
      drawStill(penOn(this.#backdrop), this.#scene, this.#picture);
      this.#isBackdropStale = false;
    }
    const pen = penOn(canvas);
    pen.context.clearRect(0, 0, canvas.width, canvas.height);
    pen.context.drawImage(this.#backdrop, 0, 0);
    drawMoving(pen, this.#scene, this.#picture, this.#moment);
    if (this.#cursor && document.activeElement === canvas) drawCursor(pen, this.#cursor);
  }

  get #pixelsPerUnit(): number {
    return this.#canvas.getBoundingClientRect().width / this.#layout.extent.width;
  }

  #spotOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: (clientX - left) / this.#pixelsPerUnit, y: (clientY - top) / this.#pixelsPerUnit };
  }

  #edited(): void {
    this.#redraw(true);
    this.#onEdit();
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0 || this.#drag) return;
    this.#canvas.setPointerCapture(event.pointerId);
    this.#cursor = undefined;
    const [spot, reach] = [this.#spotOf(event), event.pointerType === "touch" ? FINGER_REACH / this.#pixelsPerUnit : 0];
    const stroke = this.#editor.begin(this.tool, this.#scene, this.#layout, spot, reach);
    this.#drag = { pointer: event.pointerId, stroke, last: spot };
    stroke(spot);
    this.#edited();
  }

  #dragTo(event: PointerEvent): void {
    if (this.#drag?.pointer !== event.pointerId) return;
    const [{ stroke, last }, spot, before] = [this.#drag, this.#spotOf(event), JSON.stringify(this.#scene)];
    const count = Math.ceil(distance(last, spot) / SPOT_SPACING);
    for (let i = 1; i <= count; i++)
      stroke({ x: last.x + ((spot.x - last.x) * i) / count, y: last.y + ((spot.y - last.y) * i) / count });
    this.#drag.last = spot;
    if (JSON.stringify(this.#scene) !== before) this.#edited();
  }

  #key(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [step, cursor] = [ARROWS[event.key], this.#cursor ?? this.#scene.pins[0]];
    if (!step && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const next = { x: cursor.x + (step?.x ?? 0), y: cursor.y + (step?.y ?? 0) };
    this.#cursor = isOnBoard(this.#scene.map, next) ? next : cursor;
    if (step) return this.#redraw(false);
    this.#editor.useOn(this.tool, this.#scene, this.#layout, cursor);
    this.#edited();
  }

  #focus(): void {
    if (this.#canvas.matches(":focus-visible")) this.#cursor ??= this.#scene.pins[0];
    this.#redraw(false);
  }
}
