/** What each view asks of leapgrid. The page times these functions and shows their bodies, so keep the lines short. */
import { type Crowd, Grid, type Point, type Search, type Unit } from "leapgrid";

export interface Given {
  grid: Grid;
  search: Search;
  pins: Point[];
  amount: number;
  /** What the piece's cheapest move costs on open ground. */
  stepCost: number;
}

export function stepCostOf(piece: string) {
  // Its cheapest move on open ground.
  const plain = new Grid(piece, { width: 65, height: 65 });
  const [stepCost] = plain.moves([24, 24]).costs;
  plain.free();
  return stepCost;
}

export function path({ grid, pins: [a, b] }: Given) {
  const path = grid.path(a, b, {
    nearest: true, // if B is cut off
  });
  return path;
}

export function waypoints({ grid, pins: [a, b] }: Given) {
  const path = grid.path(a, b, {
    waypoints: true,
  });
  return path;
}

export function turns({ grid, search, pins: [a, b], amount: points, stepCost }: Given) {
  search.setMovementPoints({
    perTurn: points * stepCost,
  });
  const path = grid.path(a, b, { search });
  // A step with newTurn begins a turn.
  return path;
}

export function range({ grid, pins: [a], amount: budget, stepCost }: Given) {
  const most = budget * stepCost;
  const squares = grid.range(a, most);
  return squares;
}

export function flow({ grid, pins: goals }: Given) {
  const { costs, next } = grid.flow(goals);
  // From square i, go to square next[i].
  return { costs, next };
}

export function sight({ grid, pins: [a, b], amount: radius }: Given) {
  const seen = grid.sight(a, radius, {
    litWalls: true,
  });
  const line = grid.line(a, b);
  return { seen, line };
}

export function crowd({ grid }: Given, crowd: Crowd, units: Unit[]) {
  // Each tick, for units { id, x, y, goal }:
  const steps = crowd.step(grid, units);
  // Then move unit i to steps.at(i).
  return steps;
}

export function plan({ grid, search }: Given, starts: Point[], ends: Point[]) {
  // More effort gives a better plan.
  search.setEffort(starts.length * 1e6);
  const plan = grid.plan(starts, ends, {
    search,
  });
  // plan.ticks[t] holds every unit's place.
  return plan;
}

export function route({ grid, search, pins: [a, ...pieces] }: Given) {
  const route = grid.route(a, pieces, {
    search, // reports progress
  });
  // route.order holds indices into pieces.
  return route;
}

export function tour({ grid, search, pins: [a] }: Given) {
  const tour = grid.tour({ start: a, search });
  // If it is null, search.message says why.
  return tour;
}
