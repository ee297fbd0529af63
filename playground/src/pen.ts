import type { Point } from "leapgrid";
import type { Layout } from "./layout.js";

/** After Okabe and Ito's palette for the colour-blind. Each thing has its own shape as well. */
export const Colour = {
  ground: "#faf7ef",
  rule: "#e4dfd0",
  wall: "#343c4e",
  // Forest and water let a little of the shading beneath them through.
  forest: "#a9d3a0c0",
  tree: "#5d9468",
  water: "#9bd3f7c0",
  wave: "#4f9fd1",
  ink: "#1c2230",
  white: "#ffffff",
  blue: "#0072b2",
  red: "#c94f00",
  amber: "#e69f00",
  visited: "#fbdf9d",
  purple: "#8a4a9c",
  fog: "#0e121c94",
  light: "#ffe36b55",
} as const;

export type Shape = "disc" | "diamond" | "square" | "triangle";

const CORNERS: Record<Exclude<Shape, "disc">, number[][]> = {
  diamond: [
    [0, -1.25],
    [1.25, 0],
    [0, 1.25],
    [-1.25, 0],
  ],
  square: [
    [-0.88, -0.88],
    [0.88, -0.88],
    [0.88, 0.88],
    [-0.88, 0.88],
  ],
  triangle: [
    [0, -1.2],
    [1.2, 0.9],
    [-1.2, 0.9],
  ],
};

/** Draws in the units of a layout. Its shapes add to the current path, which `fill` or `stroke` then paints and ends. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly layout: Layout,
    /** The pixels to a unit. */
    readonly scale: number,
  ) {
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.beginPath();
  }

  line(points: Point[]): this {
    points.forEach(({ x, y }, index) => this.context[index ? "lineTo" : "moveTo"](x * this.scale, y * this.scale));
    return this;
  }

  /** A line through offsets from a spot. */
  figure({ x, y }: Point, offsets: number[][], size = 1): this {
    return this.line(offsets.map(([right, down]) => ({ x: x + right * size, y: y + down * size })));
  }

  cells(cells: Point[]): this {
    const outline = [...this.layout.outline, this.layout.outline[0]].map(({ x, y }) => [x, y]);
    for (const cell of cells) this.figure(this.layout.centre(cell), outline);
    return this;
  }

  shape(shape: Shape, spot: Point, radius: number): this {
    if (shape !== "disc") return this.figure(spot, [...CORNERS[shape], CORNERS[shape][0]], radius);
    this.context.moveTo((spot.x + radius) * this.scale, spot.y * this.scale);
    this.context.arc(spot.x * this.scale, spot.y * this.scale, radius * this.scale, 0, 2 * Math.PI);
    return this;
  }

  fill(colour: string, outline?: string, width = 0.08): void {
    this.context.fillStyle = colour;
    this.context.fill();
    if (outline) this.stroke(outline, width);
    this.context.beginPath();
  }

  stroke(colour: string, width: number, dashes: number[] = []): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * this.scale;
    this.context.setLineDash(dashes.map((length) => length * this.scale));
    this.context.stroke();
    this.context.beginPath();
  }

  /** Text that fits a disc of this radius. */
  text(text: string, { x, y }: Point, radius: number, colour: string): void {
    const size = radius * Math.min(1.2, 2.3 / text.length) * this.scale;
    this.context.font = `bold ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x * this.scale, y * this.scale + size * 0.06);
  }

  badge(shape: Shape, spot: Point, radius: number, colour: string, text = ""): void {
    this.shape(shape, spot, radius).fill(colour, Colour.white, radius / 6);
    this.text(text, spot, radius, Colour.white);
  }
}
