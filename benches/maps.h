/* The maps that the path benchmark runs on: Moving AI files, or generated ones. */
#ifndef MAPS_H
#define MAPS_H
#include "bench.h"

typedef struct map {
  char name[48];
  int32_t width, height;
  uint8_t *costs;
} map;

static inline size_t area_of(const map *board) { return (size_t)board->width * board->height; }

static inline size_t index_of(const map *board, lg_point at) {
  return (size_t)at.y * board->width + at.x;
}

static inline map read_map(const char *path) {
  map board = {0};
  FILE *file = fopen(path, "r");
  CHECK(file);
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  snprintf(board.name, sizeof board.name, "%.*s", (int)strcspn(name, "."), name);
  CHECK_EQ(fscanf(file, "type %*s height %d width %d map", &board.height, &board.width), 2);
  board.costs = allocate(area_of(&board), 1);
  for (size_t i = 0; i < area_of(&board); i++) {
    char letter;
    CHECK_EQ(fscanf(file, " %c", &letter), 1);
    board.costs[i] = strchr(".GS", letter) != NULL;
  }
  fclose(file);
  return board;
}

/* Scatters square blocks of wall until about the given share is covered. */
static inline map generate_map(int32_t side, int32_t block, double share, uint64_t *seed) {
  map board = {"", side, side, allocate((size_t)side * side, 1)};
  snprintf(board.name, sizeof board.name, "generated blocks of %d", block);
  memset(board.costs, 1, area_of(&board));
  for (double left = -log(1 - share) * area_of(&board); left > 0; left -= block * block) {
    lg_point at = random_point(seed, rect_of_size(side - block + 1, side - block + 1));
    for (int32_t row = 0; row < block; row++, at.y++)
      memset(&board.costs[index_of(&board, at)], 0, (size_t)block);
  }
  return board;
}

static inline lg_grid *grid_of(const map *board, const char *piece) {
  lg_grid *grid = new_grid(piece, board->width, board->height);
  CHECK_OK(lg_grid_set_terrain(grid, NULL, board->costs, area_of(board)));
  return grid;
}

static inline lg_point random_open_square(const map *board, uint64_t *seed) {
  for (;;) {
    lg_point at = random_point(seed, rect_of_size(board->width, board->height));
    if (board->costs[index_of(board, at)]) return at;
  }
}

#endif
