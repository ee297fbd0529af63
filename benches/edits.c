/* What edits of a 1024×1024 map cost: the time of the slowest, and the memory of edges. */
#include "scene.h"

enum { SIDE = 1024, EDITS = 5000, LONGEST = 16, REPLAYS = 3 };

/* Returns the time that the library took. */
typedef double (*editor)(lg_grid *grid, uint64_t *seed);

/* A block of wall, of open ground or of both. */
static double edit_terrain(lg_grid *grid, uint64_t *seed) {
  uint8_t costs[LONGEST * LONGEST];
  lg_point size = random_point(seed, (lg_rect){{1, 1}, {LONGEST, LONGEST}});
  lg_point at = random_point(seed, rect_of_size(SIDE - size.x + 1, SIDE - size.y + 1));
  lg_rect area = {at, {at.x + size.x - 1, at.y + size.y - 1}};
  int32_t open_in_two = random_between(seed, 0, 2);
  double time;
  for (size_t i = 0; i < COUNT(costs); i++) costs[i] = random_between(seed, 0, 1) < open_in_two;
  TIME_BEST(time, 1, CHECK_OK(lg_grid_set_terrain(grid, &area, costs, (size_t)(size.x * size.y))));
  return time;
}

static double edit_fence(lg_grid *grid, uint64_t *seed) {
  lg_edge edges[LONGEST];
  lg_point at = random_point(seed, rect_of_size(SIDE - 1, SIDE - LONGEST));
  uint32_t flags = (uint32_t)random_between(seed, 0, LG_EDGE_CLOSED | LG_EDGE_BOTH_WAYS);
  double time;
  for (int i = 0; i < LONGEST; i++, at.y++) edges[i] = (lg_edge){at, {at.x + 1, at.y}, 2, flags};
  TIME_BEST(time, 1, CHECK_OK(lg_grid_set_edges(grid, edges, LONGEST)));
  return time;
}

/* The least time of each edit over several replays is free of most noise. */
static void race_slowest_edit(const char *work, recipe rules, editor edit) {
  static double times[EDITS];
  if (!is_wanted(work)) return;
  uint64_t seed = 1;
  map board = generate_map(SIDE, 4, 0.2, &seed);
  scene world = new_scene(&board, rules, &seed);
  double load = INFINITY, slowest = 0;
  for (int replay = 0; replay < REPLAYS; replay++) {
    double began = seconds();
    lg_grid *grid = grid_of_scene(&world);
    load = fmin(load, seconds() - began);
    seed = 2;
    edit(grid, &seed);
    for (int i = 0; i < EDITS; i++) times[i] = fmin(edit(grid, &seed), replay ? times[i] : INFINITY);
    lg_grid_free(grid);
  }
  for (int i = 0; i < EDITS; i++) slowest = fmax(slowest, times[i]);
  report_race(work, slowest, "loading the map", load, AT_LEAST, 20);
  free_scene(&world);
  free(board.costs);
}

/* Each direction of each side gets a toll of its own, or is closed. */
static void set_every_edge(lg_grid *grid, uint64_t *seed) {
  static const lg_point sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  static lg_edge edges[COUNT(sides) * SIDE];
  for (lg_point at = {0, 0}; at.y < SIDE; at.y++) {
    size_t count = 0;
    for (at.x = 0; at.x < SIDE; at.x++)
      for (size_t i = 0; i < COUNT(sides); i++) {
        lg_point to = {at.x + sides[i].x, at.y + sides[i].y};
        uint32_t toll = (uint32_t)random_between(seed, 1, LG_MAX_TOLL);
        if (to.x >= 0 && to.y >= 0 && to.x < SIDE && to.y < SIDE)
          edges[count++] = (lg_edge){at, to, toll, toll % 8 ? 0 : LG_EDGE_CLOSED};
      }
    CHECK_OK(lg_grid_set_edges(grid, edges, count));
  }
}

static void measure_edges(const char *work) {
  if (!is_wanted(work)) return;
  uint64_t seed = 1;
  map board = generate_map(SIDE, 4, 0.2, &seed);
  ledger book;
  ledger_open(&book);
  lg_grid *grid = grid_of(&board, "octile");
  size_t without = book.bytes;
  set_every_edge(grid, &seed);
  report_figure(work, 0, (double)(book.bytes - without) / area_of(&board), " more bytes a square", AT_MOST, 16);
  lg_grid_free(grid);
  ledger_close(&book);
  free(board.costs);
}

int main(void) {
  race_slowest_edit("slowest edit of up to 16×16, king", (recipe){.piece = KING}, edit_terrain);
  race_slowest_edit("slowest edit of up to 16×16, octile", (recipe){OCTILE_RULES}, edit_terrain);
  race_slowest_edit("slowest edit of up to 16×16, knight", (recipe){.piece = KNIGHT}, edit_terrain);
  race_slowest_edit("slowest edit of up to 16×16, 2×2 unit", (recipe){OCTILE_RULES, .is_2x2 = 1}, edit_terrain);
  race_slowest_edit("slowest edit of 16 edges, octile", (recipe){OCTILE_RULES}, edit_fence);
  race_slowest_edit("slowest edit of 16 edges, 2×2 unit", (recipe){OCTILE_RULES, .is_2x2 = 1}, edit_fence);
  measure_edges("an edge on every side of 1024×1024");
  return 0;
}
