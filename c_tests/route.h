/* Routes for tests and benchmarks: the known ones, fresh ones, and a checker. */
#ifndef ROUTE_H
#define ROUTE_H
#include "check.h"

#define KNOWN_ROUTES "core/tests/data/route_optima.jsonl"
#define CLUSTERED_TRIPS "core/tests/data/route_clusters.jsonl"

typedef struct known_route {
  char name[32];
  lg_point targets[1000];
  size_t count;
  int is_closed, is_proved;
  uint64_t moves;
} known_route;

/* The text that follows a key in a line of JSON. */
static inline char *after_key(char *line, const char *key) {
  char *found = strstr(line, key);
  CHECK(found);
  return found + strlen(key);
}

/* Reads a JSON list of pairs, and returns their number. */
static inline size_t read_points(char *rest, lg_point *points, size_t room) {
  size_t count = 0;
  for (; *rest != ']'; count++, rest++) {
    CHECK(count < room);
    points[count].x = (int32_t)strtol(rest + 2, &rest, 10);
    points[count].y = (int32_t)strtol(rest + 1, &rest, 10);
  }
  return count;
}

/* Reads the next line of KNOWN_ROUTES; 0 at the end. They all start on (0,0). */
static inline int read_known_route(FILE *file, known_route *known) {
  static char line[1 << 15];
  if (!fgets(line, sizeof line, file)) return 0;
  CHECK_EQ(sscanf(after_key(line, "\"name\":\""), "%31[^\"]", known->name), 1);
  known->is_closed = *after_key(line, "\"closed\":") == 't';
  known->is_proved = *after_key(line, "\"proven\":") == 't';
  known->moves = strtoull(after_key(line, "\"moves\":"), NULL, 10);
  known->count = read_points(after_key(line, "\"targets\":"), known->targets, COUNT(known->targets));
  return 1;
}

/* A round trip from the first point, and the length of the one that LKH found. */
typedef struct recorded_trip {
  char name[32], piece[16];
  lg_point points[8000];
  size_t count;
  uint64_t length;
} recorded_trip;

/* Reads the next line of CLUSTERED_TRIPS; 0 at the end. */
static inline int read_recorded_trip(FILE *file, recorded_trip *trip) {
  static char line[1 << 15];
  if (!fgets(line, sizeof line, file)) return 0;
  CHECK_EQ(sscanf(after_key(line, "\"name\":\""), "%31[^\"]", trip->name), 1);
  CHECK_EQ(sscanf(after_key(line, "\"piece\":\""), "%15[^\"]", trip->piece), 1);
  trip->length = strtoull(after_key(line, "\"round_trip\":"), NULL, 10);
  trip->count = read_points(after_key(line, "\"points\":"), trip->points, COUNT(trip->points));
  return 1;
}

/* Our own round trip, whose order and cost have been checked. An effort of 0 is the default. */
static inline lg_route checked_trip(const recorded_trip *trip, uint64_t effort) {
  lg_grid *grid = new_grid(trip->piece, 0, 0);
  lg_search *search = new_search();
  CHECK_OK(lg_search_set_effort(search, effort));
  uint32_t *order = allocate(trip->count, sizeof *order);
  char *is_seen = allocate(trip->count, 1);
  const lg_point *points = trip->points;
  lg_route route;
  lg_status status = lg_grid_route(grid, search, points, points, points, trip->count, 0, order, &route);
  CHECK_EQ(status, route.cost == route.lower_bound ? LG_OK : LG_UNPROVED);
  uint64_t length = 0, leg;
  for (size_t i = 0; i < trip->count; i++) {
    uint32_t from = order[i], to = order[(i + 1) % trip->count];
    CHECK(from < trip->count && to < trip->count && !is_seen[from]++);
    CHECK_OK(lg_grid_distances(grid, NULL, &points[from], &points[to], 1, &leg));
    length += leg;
  }
  CHECK_EQ(length, route.cost);
  CHECK(route.lower_bound <= route.cost && route.lower_bound <= trip->length);
  free(is_seen), free(order);
  lg_search_free(search);
  lg_grid_free(grid);
  return route;
}

typedef enum family { UNIFORM, CLUSTERED, DENSE } family;

static inline const char *family_name(family kind) {
  return kind == UNIFORM ? "uniform" : kind == CLUSTERED ? "clustered" : "dense";
}

static inline lg_rect within(int32_t reach) {
  lg_rect area = {{-reach, -reach}, {reach, reach}};
  return area;
}

/* Fresh targets like the known ones: anywhere in ±10^6; in bell-shaped clusters of about ten; or
 * in ±15, which widens beyond 100 targets to keep their density. */
static inline void make_targets(family kind, uint64_t seed, lg_point *targets, size_t count) {
  size_t clusters = count < 30 ? 3 : count / 10;
  int32_t dense_reach = 15;
  while ((size_t)dense_reach * (size_t)dense_reach * 4 < count * 9) dense_reach++;
  uint64_t state = seed * 1000003 + count, first_centre = random_next(&state);
  for (size_t i = 0; i < count; i++) {
    targets[i] = random_point(&state, within(kind == DENSE ? dense_reach : 1000000));
    if (kind != CLUSTERED) continue;
    uint64_t centre = first_centre + random_next(&state) % clusters;
    targets[i] = random_point(&centre, within(900000));
    for (int term = 0; term < 3; term++) {
      lg_point offset = random_point(&state, within(20000));
      targets[i].x += offset.x;
      targets[i].y += offset.y;
    }
  }
}

/* Points that take turns among clusters, each within reach of a centre in a square of side 10^6. */
static inline void make_tight_clusters(lg_point *points, size_t count, size_t clusters, int32_t reach) {
  uint64_t state = count * 1000 + clusters, first_centre = random_next(&state);
  for (size_t i = 0; i < count; i++) {
    uint64_t centre = first_centre + i % clusters;
    lg_point offset = random_point(&state, within(reach));
    points[i] = random_point(&centre, within(500000));
    points[i].x += offset.x;
    points[i].y += offset.y;
  }
}

static inline uint64_t knight_moves(lg_point a, lg_point b) {
  return lg_knight_distance(a.x, a.y, b.x, b.y);
}

/* Checks that order has every target once, and returns the knight's moves along it from (0,0). */
static inline uint64_t moves_along(const lg_point *targets, const uint32_t *order, size_t count,
                                   int is_closed) {
  char *is_seen = allocate(count, 1);
  lg_point origin = {0, 0}, at = origin;
  uint64_t moves = 0;
  for (size_t i = 0; i < count; i++) {
    CHECK(order[i] < count && !is_seen[order[i]]++);
    moves += knight_moves(at, targets[order[i]]);
    at = targets[order[i]];
  }
  free(is_seen);
  return moves + (is_closed ? knight_moves(at, origin) : 0);
}

/* A knight's route from (0,0) on an infinite grid, whose order and status have been checked. */
static inline lg_route checked_route(const lg_grid *grid, lg_search *search,
                                     const lg_point *targets, size_t count, int is_closed) {
  uint32_t *order = allocate(count, sizeof *order);
  lg_point origin = {0, 0};
  lg_route route;
  lg_status status = lg_grid_route(grid, search, &origin, is_closed ? &origin : NULL, targets,
                                   count, 0, order, &route);
  CHECK_EQ(status, route.cost == route.lower_bound ? LG_OK : LG_UNPROVED);
  CHECK(route.lower_bound <= route.cost);
  CHECK_EQ(moves_along(targets, order, count, is_closed), route.cost);
  free(order);
  return route;
}

#endif
