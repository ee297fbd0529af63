/* The three jobs: a capture route, a tour, and a journey through wormholes. */
#include <inttypes.h>
#include <leapgrid.h>
#include <stdio.h>
#include <stdlib.h>

static void check(lg_status status) {
  if (status == LG_OK) return;
  fprintf(stderr, "leapgrid: %s\n", lg_status_string(status));
  exit(EXIT_FAILURE);
}

static void capture(void) {
  lg_point pieces[] = {{0, 7}, {7, 7}, {7, 0}};
  uint64_t moves;
  check(quick_knight(pieces, 3, &moves));
  printf("A knight on (0,0) captures (0,7), (7,7) and (7,0) in %" PRIu64 " moves.\n\n", moves);
}

static void tour(void) {
  lg_rect board = {{0, 0}, {9, 9}};
  lg_point start = {0, 0}, path[100];
  char table[2048];
  size_t length;
  check(piece_tour("0,3+2,2", 10, 10, &start, path, 100));
  check(lg_tour_format(&board, path, 100, table, sizeof table, &length));
  printf("A tour of 10x10, leaping three straight or two diagonally:\n%s\n", table);
}

static void journey(void) {
  lg_rect board = {{0, 0}, {99, 99}};
  lg_wormhole wormholes[] = {{.at = {3, 9}, .id = 1}, {.at = {40, 70}, .id = 2}};
  lg_point start = {3, 10}, end = {45, 78};
  lg_journey way;
  lg_grid *grid;
  check(lg_grid_new("king", &board, &grid));
  check(lg_grid_add_wormholes(grid, wormholes, 2));
  check(lg_grid_set_wormhole_cost(grid, 0, 3));
  check(lg_grid_shortest_journey(grid, NULL, &start, &end, &way));
  lg_grid_free(grid);
  printf("A king goes from (3,10) to (45,78) at cost %" PRIu64 ", from wormhole %" PRIu64
         " to wormhole %" PRIu64 ".\n",
         way.distance, way.entry.id, way.exit.id);
}

int main(void) {
  capture();
  tour();
  journey();
  return 0;
}
