/* Paths and fields on game maps, beside libtcod. Takes the map files as arguments. */
#include "maps.h"
#include <libtcod.h>

enum { PAIRS = 100, FIELDS = 5, MOST_SQUARES = 1 << 24, MOST_STEPS = 1 << 20, ROUNDS = 5 };
static const lg_point KING[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static const lg_point KNIGHT[] = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
static uint64_t seed = 1;
static lg_step steps[MOST_STEPS];
static uint32_t field[MOST_SQUARES];

typedef struct pairs {
  lg_point starts[PAIRS], ends[PAIRS];
  uint32_t moves[PAIRS];
} pairs;

/* A plain queue search that stops at the end. */
static uint32_t breadth_first(const map *board, const lg_point *moves, lg_point start, lg_point end) {
  static lg_point queue[MOST_SQUARES];
  size_t head = 0, tail = 0, last = index_of(board, end);
  memset(field, 0xff, area_of(board) * sizeof *field);
  field[index_of(board, start)] = 0;
  queue[tail++] = start;
  while (head < tail && field[last] == UINT32_MAX) {
    lg_point from = queue[head++];
    for (int i = 0; i < 8; i++) {
      lg_point to = {from.x + moves[i].x, from.y + moves[i].y};
      if (to.x < 0 || to.y < 0 || to.x >= board->width || to.y >= board->height) continue;
      if (!board->costs[index_of(board, to)] || field[index_of(board, to)] != UINT32_MAX) continue;
      field[index_of(board, to)] = field[index_of(board, from)] + 1;
      queue[tail++] = to;
    }
  }
  return field[last];
}

static pairs connected_pairs(const map *board, const lg_point *moves) {
  pairs drawn;
  for (int i = 0; i < PAIRS; i += drawn.moves[i] != UINT32_MAX) {
    drawn.starts[i] = random_open_square(board, &seed);
    drawn.ends[i] = random_open_square(board, &seed);
    drawn.moves[i] = breadth_first(board, moves, drawn.starts[i], drawn.ends[i]);
  }
  return drawn;
}

static double time_paths(const lg_grid *grid, lg_search *search, const pairs *drawn, int may_jump) {
  double time;
  size_t count;
  TIME_BEST(time, ROUNDS, for (int i = 0; i < PAIRS; i++) {
    CHECK_OK(lg_grid_path(grid, search, &drawn->starts[i], &drawn->ends[i], 0, steps, MOST_STEPS, &count));
    CHECK(may_jump || count == drawn->moves[i]);
  });
  return time / PAIRS;
}

static double time_fields(const lg_grid *grid, lg_search *search, const pairs *drawn) {
  double time;
  TIME_BEST(time, ROUNDS, for (int i = 0; i < FIELDS; i++) {
    CHECK_OK(lg_grid_field(grid, search, &drawn->starts[i], 1, UINT32_MAX, LG_FIELD_OUTWARD, field, MOST_SQUARES));
  });
  return time / FIELDS;
}

static double time_tcod_paths(TCOD_map_t walls, const pairs *drawn) {
  TCOD_path_t path = TCOD_path_new_using_map(walls, 1);
  double time;
  TIME_BEST(time, 2, for (int i = 0; i < PAIRS; i++) {
    CHECK(TCOD_path_compute(path, drawn->starts[i].x, drawn->starts[i].y, drawn->ends[i].x, drawn->ends[i].y));
  });
  TCOD_path_delete(path);
  return time / PAIRS;
}

static double time_tcod_fields(TCOD_dijkstra_t dijkstra, const pairs *drawn) {
  double time;
  TIME_BEST(time, 2, for (int i = 0; i < FIELDS; i++) {
    TCOD_dijkstra_compute(dijkstra, drawn->starts[i].x, drawn->starts[i].y);
  });
  TCOD_dijkstra_delete(dijkstra);
  return time / FIELDS;
}

static float landing_cost(int from_x, int from_y, int x, int y, void *board) {
  (void)from_x, (void)from_y;
  return ((map *)board)->costs[index_of(board, (lg_point){x, y})];
}

/* Our time and the other side's. */
typedef struct race {
  double ours, theirs;
} race;
enum { PATH, WORMHOLES, FIELD, WEIGHTED_FIELD, KNIGHT_PATH, RACES };

static void add_portals(lg_grid *grid, const map *board) {
  for (uint32_t i = 0; i < 16; i++) {
    lg_wormhole end = {random_open_square(board, &seed), i, i / 2, 0};
    CHECK_OK(lg_grid_add_wormholes(grid, &end, 1));
    CHECK_OK(lg_grid_set_wormhole_cost(grid, end.network, 1));
  }
}

static void race_on(map *board, race races[RACES]) {
  CHECK(area_of(board) <= MOST_SQUARES);
  lg_search *search = new_search();
  lg_grid *king = grid_of(board, "king"), *knight = grid_of(board, "knight");
  TCOD_map_t walls = TCOD_map_new(board->width, board->height);
  for (lg_point at = {0, 0}; at.y < board->height; at.y++)
    for (at.x = 0; at.x < board->width; at.x++)
      TCOD_map_set_properties(walls, at.x, at.y, true, board->costs[index_of(board, at)]);

  pairs drawn = connected_pairs(board, KNIGHT);
  races[KNIGHT_PATH].ours = time_paths(knight, search, &drawn, 0);
  TIME_BEST(races[KNIGHT_PATH].theirs, 2,
            for (int i = 0; i < PAIRS; i++) keep(breadth_first(board, KNIGHT, drawn.starts[i], drawn.ends[i])));
  races[KNIGHT_PATH].theirs /= PAIRS;

  drawn = connected_pairs(board, KING);
  races[PATH] = (race){time_paths(king, search, &drawn, 0), time_tcod_paths(walls, &drawn)};
  races[FIELD] = (race){time_fields(king, search, &drawn), time_tcod_fields(TCOD_dijkstra_new(walls, 1), &drawn)};
  add_portals(king, board);
  races[WORMHOLES] = (race){time_paths(king, search, &drawn, 1), races[PATH].ours};

  for (size_t i = 0; i < area_of(board); i++) board->costs[i] *= (uint8_t)random_between(&seed, 1, 9);
  lg_grid *weighted = grid_of(board, "king");
  TCOD_dijkstra_t dijkstra = TCOD_dijkstra_new_using_function(board->width, board->height, landing_cost, board, 1);
  races[WEIGHTED_FIELD] = (race){time_fields(weighted, search, &drawn), time_tcod_fields(dijkstra, &drawn)};

  TCOD_map_delete(walls);
  lg_grid_free(king);
  lg_grid_free(knight);
  lg_grid_free(weighted);
  lg_search_free(search);
}

static void measure_large_map(void) {
  enum { SIDE = 4096, EDITS = 1000000 };
  map board = generate_map(SIDE, 1, 0.2, &seed);
  ledger book;
  ledger_open(&book);
  lg_grid *grid = grid_of(&board, "king");
  size_t grid_bytes = book.peak_bytes, count;
  report_figure("grid of 4096×4096", 0, (double)grid_bytes / area_of(&board), " bytes a square", AT_MOST, 8);

  /* A path, a field of each kind, and a count of every square by the general search. */
  lg_search *search = new_search();
  lg_point start = random_open_square(&board, &seed), end = random_open_square(&board, &seed);
  lg_wormhole buried = {{0, 0}, 0, 0, 0};
  CHECK_OK(lg_grid_path(grid, search, &start, &end, 0, steps, MOST_STEPS, &count));
  CHECK_OK(lg_grid_field(grid, search, &start, 1, UINT32_MAX, 0, field, MOST_SQUARES));
  set_square(grid, 0, 0, 0);
  CHECK_OK(lg_grid_add_wormholes(grid, &buried, 1));
  CHECK_OK(lg_grid_field(grid, search, &start, 1, UINT32_MAX, 0, field, MOST_SQUARES));
  CHECK_EQ(lg_grid_range(grid, search, &start, UINT32_MAX, 0, NULL, 0, &count), LG_BUFFER_TOO_SMALL);
  CHECK(count > area_of(&board) / 2);
  report_figure("search of all of it, by every method", 0, (double)(book.peak_bytes - grid_bytes) / area_of(&board),
                " bytes a square", AT_MOST, 16);

  double time;
  TIME_BEST(time, ROUNDS, for (int i = 0; i < 1000; i++) {
    start = random_open_square(&board, &seed);
    lg_grid_range(grid, search, &start, 6, 0, steps, MOST_STEPS, &count);
  });
  report_time("range of 6 moves on it", time / 1000);
  TIME_BEST(time, 1, for (int i = 0; i < EDITS; i++) {
    lg_point at = random_point(&seed, rect_of_size(SIDE, SIDE));
    set_square(grid, at.x, at.y, i % 5 != 0);
  });
  report_time("edit one square of it", time / EDITS);
  lg_search_free(search);
  lg_grid_free(grid);
  ledger_close(&book);
  free(board.costs);
}

int main(int argc, char **argv) {
  static const struct {
    const char *work, *peer;
    sense wanted;
    double each, mean;
  } rows[RACES] = {{"king path", "libtcod A*", AT_LEAST, 1.5, 15},
                   {"king path with 16 wormholes", "without", AT_MOST, 3, 3},
                   {"field", "libtcod Dijkstra", AT_LEAST, NO_TARGET, 40},
                   {"field with costs 1–9", "libtcod Dijkstra", AT_LEAST, NO_TARGET, 8},
                   {"knight path", "queue BFS", AT_LEAST, NO_TARGET, NO_TARGET}};
  int count = argc > 1 ? argc - 1 : 4;
  map *boards = allocate((size_t)count, sizeof *boards);
  race(*races)[RACES] = allocate((size_t)count, sizeof *races);
  for (int i = 0; i < count; i++) {
    boards[i] = argc > 1 ? read_map(argv[i + 1]) : generate_map(512, 1 << 2 * i, 0.2, &seed);
    race_on(&boards[i], races[i]);
    free(boards[i].costs);
  }
  for (int row = 0; row < RACES; row++) {
    race mean = {1, 1};
    text work;
    for (int i = 0; i < count; i++) {
      snprintf(work.letters, sizeof work.letters, "%s, %s", rows[row].work, boards[i].name);
      report_race(work.letters, races[i][row].ours, rows[row].peer, races[i][row].theirs, rows[row].wanted, rows[row].each);
      mean.ours *= pow(races[i][row].ours, 1.0 / count);
      mean.theirs *= pow(races[i][row].theirs, 1.0 / count);
    }
    snprintf(work.letters, sizeof work.letters, "**%s, geometric mean**", rows[row].work);
    report_race(work.letters, mean.ours, rows[row].peer, mean.theirs, rows[row].wanted, rows[row].mean);
  }
  free(boards);
  free(races);
  measure_large_map();
  return 0;
}
