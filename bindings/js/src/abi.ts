/** The exports of the WebAssembly module, and the constants of leapgrid.h that the package uses. */

/** A pointer, or an integer of up to 32 bits. */
type I32 = number;
type I64 = bigint;

export interface Abi {
  js_allocate(size: I32): I32;
  js_release(block: I32, size: I32): I32;
  js_progress(): I32;

  lg_status_string(status: I32): I32;
  lg_version(): I32;
  lg_point_parse(text: I32, point: I32): I32;
  lg_piece_check(piece: I32, reason: I32): I32;
  lg_knight_distance(x0: I32, y0: I32, x1: I32, y1: I32): I64;
  quick_knight(pieces: I32, count: I32, moves: I32): I32;
  piece_tour(piece: I32, width: I32, height: I32, start: I32, path: I32, capacity: I32): I32;
  lg_tour_format(bounds: I32, path: I32, count: I32, ...text: Output): I32;

  lg_search_new(search: I32): I32;
  lg_search_free(search: I32): I32;
  lg_search_set_seed(search: I32, seed: I64): I32;
  lg_search_set_effort(search: I32, units: I64): I32;
  lg_search_set_progress(search: I32, callback: I32, context: I32): I32;
  lg_search_set_blockers(search: I32, ...squares: Input): I32;
  lg_search_set_marks(search: I32, ...marks: Input): I32;
  lg_search_update_marks(search: I32, ...marks: Input): I32;
  lg_search_set_movement_points(search: I32, perTurn: I32, left: I32, rule: I32): I32;
  lg_search_spent(search: I32): I64;
  lg_search_message(search: I32): I32;

  lg_grid_new(piece: I32, bounds: I32, grid: I32): I32;
  lg_grid_new_wrapped(piece: I32, bounds: I32, wrap: I32, grid: I32): I32;
  lg_grid_clone(grid: I32, copy: I32): I32;
  lg_grid_clone_as(grid: I32, piece: I32, copy: I32): I32;
  lg_grid_share(grid: I32, piece: I32, other: I32): I32;
  lg_grid_free(grid: I32): I32;
  lg_grid_save(grid: I32, ...bytes: Output): I32;
  lg_grid_load(...args: [...bytes: Input, grid: I32]): I32;
  lg_grid_get_bounds(grid: I32, bounds: I32): I32;
  lg_grid_get_piece(grid: I32, ...text: Output): I32;
  lg_grid_get_wrap(grid: I32, wrap: I32): I32;
  lg_grid_set_terrain(grid: I32, area: I32, ...costs: Input): I32;
  lg_grid_get_terrain(grid: I32, area: I32, costs: I32, capacity: I32): I32;
  lg_grid_set_corners(grid: I32, rule: I32): I32;
  lg_grid_get_corners(grid: I32, rule: I32): I32;
  lg_grid_set_cost_table(grid: I32, costs: I32): I32;
  lg_grid_get_cost_table(grid: I32, costs: I32): I32;
  lg_grid_set_edges(grid: I32, ...edges: Input): I32;
  lg_grid_get_edges(grid: I32, ...edges: Output): I32;
  lg_grid_add_wormholes(grid: I32, ...wormholes: Input): I32;
  lg_grid_remove_wormholes(grid: I32, ...ids: Input): I32;
  lg_grid_get_wormholes(grid: I32, ...wormholes: Output): I32;
  lg_grid_set_wormhole_cost(grid: I32, network: I32, cost: I32): I32;
  lg_grid_get_wormhole_cost(grid: I32, network: I32, cost: I32): I32;

  lg_grid_prepare(...args: [...On, maxBytes: I64]): I32;
  lg_grid_path(...args: [...On, start: I32, end: I32, flags: I32, ...Output]): I32;
  lg_grid_path_to_any(...args: [...On, start: I32, ...Input, most: I64, flags: I32, ...Output, chosen: I32]): I32;
  lg_grid_path_to_mask(...args: [...On, start: I32, ...Input, most: I64, flags: I32, ...Output]): I32;
  lg_grid_nearest_wormhole(...args: [...On, from: I32, nearest: I32, distance: I32]): I32;
  lg_grid_shortest_journey(...args: [...On, start: I32, end: I32, journey: I32]): I32;
  lg_grid_reachable(...args: [...On, start: I32, end: I32]): I32;
  lg_grid_distances(...args: [...On, starts: I32, ends: I32, count: I32, costs: I32]): I32;
  lg_grid_range(...args: [...On, start: I32, most: I64, flags: I32, ...Output]): I32;
  lg_grid_moves(...args: [...On, start: I32, ...Output]): I32;
  lg_grid_field(...args: [...On, ...Input, most: I32, flags: I32, costs: I32, capacity: I32]): I32;
  lg_grid_flow(...args: [...On, ...Input, most: I32, flags: I32, costs: I32, next: I32, capacity: I32]): I32;
  lg_grid_sight(...args: [...On, eye: I32, radius: I32, flags: I32, ...Output]): I32;
  lg_grid_line(...args: [...On, start: I32, end: I32, flags: I32, ...Output]): I32;
  lg_grid_around(...args: [...On, area: I32, least: I32, most: I32, eyes: I32, flags: I32, ...Output]): I32;
  lg_grid_route(...args: [...On, start: I32, end: I32, ...Input, flags: I32, order: I32, route: I32]): I32;
  lg_grid_tour(...args: [...On, ...Input, flags: I32, ...Output]): I32;
  lg_grid_find_tours(...args: [...On, ...Input, flags: I32, limit: I64, ...Output, found: I32]): I32;
  lg_grid_plan(...args: [...On, starts: I32, ends: I32, count: I32, flags: I32, ...Output, plan: I32]): I32;

  lg_flow_new(flow: I32): I32;
  lg_flow_free(flow: I32): I32;
  lg_flow_update(...args: [flow: I32, ...On, ...Input, most: I32, flags: I32]): I32;
  lg_flow_next(...args: [flow: I32, ...Input, next: I32]): I32;

  lg_crowd_new(crowd: I32): I32;
  lg_crowd_free(crowd: I32): I32;
  lg_crowd_step(...args: [crowd: I32, ...Input, search: I32, ...Input, flags: I32, next: I32]): I32;
}

export type On = [grid: I32, search: I32];
export type Input = [items: I32, count: I32];
export type Output = [items: I32, capacity: I32, count: I32];

export const Status = {
  OK: 0,
  UNREACHABLE: 1,
  NO_TOUR: 2,
  GAVE_UP: 3,
  PARTIAL: 4,
  NEEDS_BOUNDS: -7,
  BUFFER_TOO_SMALL: -8,
} as const;

/** The sizes of the structs, in bytes. */
export const Size = { POINT: 8, GOAL: 12, RECT: 16, ROUTE: 16, STEP: 24, EDGE: 24, WORMHOLE: 24, JOURNEY: 64 } as const;

export const PREFIX = 2;
export const RESUME = 16;

export const Flags = {
  path: { nearest: 1, beside: 4, fewestTurns: 8, resume: RESUME, waypoints: 32 },
  field: { outward: 1, resume: RESUME },
  sight: { blockers: 4, litWalls: 8 },
  tour: { closed: 1, shuffled: 2 },
  mark: { blocked: 1, passOnly: 2, endOnly: 4, wall: 8 },
  edge: { closed: 1, bothWays: 2 },
  unit: { idle: 1, hold: 2, busy: 4 },
  step: { jump: 1, newTurn: 2, arrived: 4, cutOff: 8 },
} as const;

// In each list, a name's index is its value.
export const CORNERS = ["free", "no-squeeze", "no-cut"] as const;
export const WRAPS = ["none", "x", "y", "both"] as const;
export const ACCESSES = ["both", "entry", "exit"] as const;
export const OVERSPENDS = ["never", "full-turn", "last-point"] as const;
export const REACHES = ["circle", "square", "diamond"] as const;

export const UINT32_MAX = 0xffffffff;
export const UINT64_MAX = 0xffffffffffffffffn;
export const CLUE_VISITS = { last: UINT32_MAX, "in-order": UINT32_MAX - 1 } as const;
export const MAX_SQUARES = 1 << 28;
export const MAX_TOLL = 65535;
export const TERRAIN_VALUES = 256;
