/* The maps that the path benchmarks run on: Moving AI files, or generated ones. */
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

/* The maps that the arguments name, or else four generated ones. */
static inline map *maps_of_arguments(int argc, char **argv, int *count) {
  uint64_t seed = 1;
  *count = argc > 1 ? argc - 1 : 4;
  map *boards = allocate((size_t)*count, sizeof *boards);
  for (int i = 0; i < *count; i++)
    boards[i] = argc > 1 ? read_map(argv[i + 1]) : generate_map(512, 1 << 2 * i, 0.2, &seed);
  return boards;
}

static inline void free_maps(map *boards, int count) {
  for (int i = 0; i < count; i++) free(boards[i].costs);
  free(boards);
}

static inline map level_map(int32_t width, int32_t height, uint8_t cost) {
  map board = {"level", width, height, allocate((size_t)width * height, 1)};
  memset(board.costs, cost, area_of(&board));
  return board;
}

static inline map copy_map(const map *board) {
  map copy = *board;
  copy.costs = memcpy(allocate(area_of(board), 1), board->costs, area_of(board));
  return copy;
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

/* Gives the open squares costs of 1 to 9 from value noise: random heights every 32 squares,
 * interpolated. */
static inline void add_hills(map *board, uint64_t *seed) {
  enum { SPACING = 32, STEPS_OF_A_COST = 100 };
  map knots = {"", board->width / SPACING + 2, board->height / SPACING + 2, NULL};
  int32_t *heights = allocate(area_of(&knots), sizeof *heights);
  for (size_t i = 0; i < area_of(&knots); i++) heights[i] = random_between(seed, 0, 9 * STEPS_OF_A_COST - 1);
  for (lg_point at = {0, 0}; at.y < board->height; at.y++)
    for (at.x = 0; at.x < board->width; at.x++) {
      const int32_t *above = &heights[index_of(&knots, (lg_point){at.x / SPACING, at.y / SPACING})];
      const int32_t *below = above + knots.width, right = at.x % SPACING, down = at.y % SPACING;
      int32_t height = (above[0] * (SPACING - right) + above[1] * right) * (SPACING - down) +
                       (below[0] * (SPACING - right) + below[1] * right) * down;
      uint8_t *cost = &board->costs[index_of(board, at)];
      if (*cost) *cost = (uint8_t)(1 + height / (SPACING * SPACING * STEPS_OF_A_COST));
    }
  free(heights);
}

/* Makes random open squares cost 3. */
static inline void add_mud(map *board, size_t count, uint64_t *seed) {
  while (count--) board->costs[index_of(board, random_open_square(board, seed))] = 3;
}

#endif
