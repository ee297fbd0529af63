import { Grid, type Path, init } from "leapgrid";

await init();
const start = [0, 0]; // Its type is number[], not a pair.
const path: Path | null = new Grid("octile", { width: 8, height: 8 }).path(start, { x: 7, y: 7 });
document.querySelector("output")?.append(`cost ${path?.cost}`);
