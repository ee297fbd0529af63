/* What every C test and benchmark needs: checks that stop the program, and seeded random input.
 * Programs run in the project's root folder. */
#ifndef CHECK_H
#define CHECK_H
#include <leapgrid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(condition) check_equal(!!(condition), 1, #condition, __FILE__, __LINE__)
/* Compares integers of any type, statuses too. */
#define CHECK_EQ(actual, expected) \
  check_equal((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_EQ(call, LG_OK)

static inline void check_equal(int64_t actual, int64_t expected, const char *text, const char *file,
                               int line) {
  if (actual == expected) return;
  fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, text, (long long)actual,
          (long long)expected);
  exit(1);
}

/* Zeroed memory, or the end of the program. */
static inline void *allocate(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size);
  CHECK(block);
  return block;
}

/* SplitMix64. Draw one number a statement: C does not fix the order of arguments. */
static inline uint64_t random_next(uint64_t *state) {
  uint64_t value = *state += 0x9e3779b97f4a7c15u;
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
  value = (value ^ value >> 27) * 0x94d049bb133111ebu;
  return value ^ value >> 31;
}

/* Both ends are inclusive. */
static inline int32_t random_between(uint64_t *state, int32_t low, int32_t high) {
  return (int32_t)(low + (int64_t)(random_next(state) % (uint64_t)((int64_t)high - low + 1)));
}

static inline lg_point random_point(uint64_t *state, lg_rect area) {
  lg_point at;
  at.x = random_between(state, area.min.x, area.max.x);
  at.y = random_between(state, area.min.y, area.max.y);
  return at;
}

static inline int same_point(lg_point a, lg_point b) { return a.x == b.x && a.y == b.y; }

static inline lg_rect rect_of_size(int32_t width, int32_t height) {
  lg_rect bounds = {{0, 0}, {width - 1, height - 1}};
  return bounds;
}

/* A board from (0,0); the infinite one if width is 0. */
static inline lg_grid *new_grid(const char *piece, int32_t width, int32_t height) {
  lg_rect bounds = rect_of_size(width, height);
  lg_grid *grid;
  CHECK_OK(lg_grid_new(piece, width ? &bounds : NULL, &grid));
  return grid;
}

static inline lg_grid *new_wrapped_grid(const char *piece, int32_t width, int32_t height, uint32_t wrap) {
  lg_rect bounds = rect_of_size(width, height);
  lg_grid *grid;
  CHECK_OK(lg_grid_new_wrapped(piece, &bounds, wrap, &grid));
  return grid;
}

static inline lg_search *new_search(void) {
  lg_search *search;
  CHECK_OK(lg_search_new(&search));
  return search;
}

static inline void set_square(lg_grid *grid, int32_t x, int32_t y, uint8_t cost) {
  lg_rect square = {{x, y}, {x, y}};
  CHECK_OK(lg_grid_set_terrain(grid, &square, &cost, 1));
}

#endif
