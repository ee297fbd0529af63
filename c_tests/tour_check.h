/* Checks a tour from first principles, sharing nothing with the library. */
#ifndef TOUR_CHECK_H
#define TOUR_CHECK_H
#include "check.h"

typedef struct tour_rules {
  /* Leaps in numbers, such as "0,3+2,2". */
  const char *piece;
  lg_rect bounds;
  /* Row by row, 0 where the tour must not go; NULL for an empty board. */
  const uint8_t *terrain;
  const lg_point *opening;
  size_t opening_count;
  uint32_t flags;
} tour_rules;

typedef struct leap_table {
  uint8_t has[LG_MAX_LEAP + 1][LG_MAX_LEAP + 1];
} leap_table;

static inline leap_table read_leaps(const char *piece) {
  leap_table leaps = {{{0}}};
  for (const char *next = piece; next; next = strchr(next + 1, '+')) {
    int a, b;
    CHECK_EQ(sscanf(next, "%d,%d", &a, &b), 2);
    leaps.has[a][b] = leaps.has[b][a] = 1;
  }
  return leaps;
}

static inline int is_leap(const leap_table *leaps, lg_point from, lg_point to) {
  int64_t x = llabs((int64_t)to.x - from.x), y = llabs((int64_t)to.y - from.y);
  return x <= LG_MAX_LEAP && y <= LG_MAX_LEAP && leaps->has[x][y];
}

static inline void check_tour(const tour_rules *rules, const lg_point *path, size_t count) {
  leap_table leaps = read_leaps(rules->piece);
  lg_point min = rules->bounds.min, max = rules->bounds.max;
  size_t width = (size_t)(max.x - min.x) + 1, area = width * ((size_t)(max.y - min.y) + 1);
  uint8_t *is_left = allocate(area, 1);
  size_t squares = 0;
  for (size_t i = 0; i < area; i++) squares += is_left[i] = !rules->terrain || rules->terrain[i];
  CHECK_EQ(count, squares);
  for (size_t i = 0; i < count; i++) {
    lg_point at = path[i];
    CHECK(min.x <= at.x && at.x <= max.x && min.y <= at.y && at.y <= max.y);
    CHECK(is_left[(size_t)(at.y - min.y) * width + (size_t)(at.x - min.x)]--);
    CHECK(i == 0 || is_leap(&leaps, path[i - 1], at));
    CHECK(i >= rules->opening_count || same_point(at, rules->opening[i]));
  }
  if (rules->flags & LG_TOUR_CLOSED) CHECK(count >= 2 && is_leap(&leaps, path[count - 1], path[0]));
  free(is_left);
}

/* Terrain from (0,0) with so many walls on each colour, none of them on the start. */
static inline uint8_t *scatter_walls(uint64_t *state, int32_t width, int32_t height, size_t pairs,
                                     lg_point start) {
  size_t area = (size_t)width * (size_t)height;
  uint8_t *terrain = memset(allocate(area, 1), 1, area);
  for (size_t walls = 0; walls < 2 * pairs;) {
    lg_point at = random_point(state, rect_of_size(width, height));
    uint8_t *square = &terrain[(size_t)at.y * (size_t)width + (size_t)at.x];
    if (!*square || same_point(at, start) || (size_t)(at.x + at.y) % 2 != walls % 2) continue;
    *square = 0;
    walls++;
  }
  return terrain;
}

#endif
