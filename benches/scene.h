/* A map and the rules in force on it, stated once for both the library and the plain searches. */
#ifndef SCENE_H
#define SCENE_H
#include "maps.h"

/* DECIMAL is the octile piece of many games, with steps of 10 and 14. Hexagons are axial. */
typedef enum mover { KING, OCTILE, DECIMAL, WAZIR, KNIGHT, HEX } mover;

/* What to scatter over a map. Leave out what is not wanted. */
typedef struct recipe {
  mover piece;
  uint32_t corners;
  int is_wrapped, is_2x2, has_hills;
  size_t mud, blockers, closed_edges;
  size_t wormholes; /* in pairs, each a network of its own */
  uint32_t jump_cost;
} recipe;

/* Octile rows cut no corners, as in the published scenarios. */
#define OCTILE_RULES .piece = OCTILE, .corners = LG_CORNERS_NO_CUT

typedef struct scene {
  recipe rules;
  map board;
  lg_point *blockers;
  lg_edge *thin_walls; /* closed both ways, and from the lesser coordinate */
  lg_wormhole *wormholes; /* on distinct squares; 2i and 2i+1 are a pair */
} scene;

static inline void scatter_thin_walls(scene *world, uint64_t *seed) {
  const map *board = &world->board;
  for (size_t i = 0; i < world->rules.closed_edges;) {
    lg_point from = random_open_square(board, seed), to = from;
    ++*(random_next(seed) % 2 ? &to.x : &to.y);
    if (to.x < board->width && to.y < board->height && board->costs[index_of(board, to)])
      world->thin_walls[i++] = (lg_edge){from, to, 0, LG_EDGE_CLOSED | LG_EDGE_BOTH_WAYS};
  }
}

static inline void scatter_wormholes(scene *world, uint64_t *seed) {
  map vacant = copy_map(&world->board);
  for (uint32_t i = 0; i < world->rules.wormholes; i++) {
    world->wormholes[i] = (lg_wormhole){random_open_square(&vacant, seed), i, i / 2, 0};
    vacant.costs[index_of(&vacant, world->wormholes[i].at)] = 0;
  }
  free(vacant.costs);
}

static inline scene new_scene(const map *board, recipe rules, uint64_t *seed) {
  scene world = {rules, copy_map(board), allocate(rules.blockers, sizeof(lg_point)),
                 allocate(rules.closed_edges, sizeof(lg_edge)), allocate(rules.wormholes, sizeof(lg_wormhole))};
  if (rules.has_hills) add_hills(&world.board, seed);
  add_mud(&world.board, rules.mud, seed);
  for (size_t i = 0; i < rules.blockers; i++) world.blockers[i] = random_open_square(board, seed);
  scatter_thin_walls(&world, seed);
  scatter_wormholes(&world, seed);
  return world;
}

static inline void free_scene(scene *world) {
  free(world->board.costs);
  free(world->blockers);
  free(world->thin_walls);
  free(world->wormholes);
}

static inline lg_grid *grid_of_scene(const scene *world) {
  static const char *const names[] = {"king", "octile", "wazir*10+ferz*14", "wazir", "knight", "hex"};
  const recipe *rules = &world->rules;
  lg_rect bounds = rect_of_size(world->board.width, world->board.height);
  lg_grid *grid;
  text piece;
  snprintf(piece.letters, sizeof piece.letters, "%s%s", rules->is_2x2 ? "2x2 " : "", names[rules->piece]);
  CHECK_OK(lg_grid_new_wrapped(piece.letters, &bounds, rules->is_wrapped ? LG_WRAP_X | LG_WRAP_Y : 0, &grid));
  CHECK_OK(lg_grid_set_corners(grid, rules->corners));
  CHECK_OK(lg_grid_set_terrain(grid, NULL, world->board.costs, area_of(&world->board)));
  CHECK_OK(lg_grid_set_edges(grid, world->thin_walls, rules->closed_edges));
  CHECK_OK(lg_grid_add_wormholes(grid, world->wormholes, rules->wormholes));
  for (uint32_t network = 0; network < rules->wormholes / 2; network++)
    CHECK_OK(lg_grid_set_wormhole_cost(grid, network, rules->jump_cost));
  return grid;
}

static inline lg_search *search_of_scene(const scene *world) {
  lg_search *search = new_search();
  CHECK_OK(lg_search_set_blockers(search, world->blockers, world->rules.blockers));
  return search;
}

#endif
