/* Queries that the index may not help, beside the same on a copy of the grid that has none. */
#include "prepared.h"

enum { MOST_PAIRS = 400, GOALS = 4, TARGETS = 12 };

typedef enum question { PATH, JOURNEY, ANY_GOAL, ROUTE } question;

typedef struct trial {
  const char *work;
  question asked;
  int32_t reach; /* the furthest that an end lies from its start along either axis; 0 for anywhere */
  size_t pairs;
} trial;

static void draw_within(const prepared *ours, pair *pairs, size_t count, int32_t reach, uint64_t *seed) {
  const map *board = &ours->world.board;
  draw_pairs(ours, pairs, count, seed);
  for (pair *drawn = pairs; reach && drawn < pairs + count;) {
    lg_point at = drawn->start, end = random_point(seed, (lg_rect){{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}});
    if (end.x >= 0 && end.y >= 0 && end.x < board->width && end.y < board->height && board->costs[index_of(board, end)])
      drawn++->end = end;
  }
}

static uint64_t ask(const lg_grid *grid, const prepared *ours, trial how, const pair *pairs, size_t i) {
  if (how.asked == PATH) return path_on(grid, ours, pairs[i]);
  if (how.asked == JOURNEY) {
    lg_journey journey;
    return lg_grid_shortest_journey(grid, ours->search, &pairs[i].start, &pairs[i].end, &journey) ? 0 : journey.distance;
  }
  lg_goal goals[GOALS];
  lg_point targets[TARGETS];
  size_t count, chosen;
  for (size_t j = 0; j < GOALS; j++) goals[j] = (lg_goal){pairs[i + j].end, 0};
  for (size_t j = 0; j < TARGETS; j++) targets[j] = pairs[i + j].end;
  if (how.asked == ANY_GOAL)
    return lg_grid_path_to_any(grid, ours->search, &pairs[i].start, goals, GOALS, LG_NO_WAY, 0, ours->steps, MOST_STEPS,
                               &count, &chosen) ? GOALS : chosen;
  lg_route route;
  uint32_t order[TARGETS];
  return lg_grid_route(grid, ours->search, &pairs[i].start, NULL, targets, TARGETS, 0, order, &route) < 0 ? 0 : route.cost;
}

static uint64_t ask_all(const lg_grid *grid, const prepared *ours, trial how, const pair *pairs) {
  uint64_t sum = 0;
  for (size_t i = 0; i < how.pairs; i++) sum += ask(grid, ours, how, pairs, i);
  return sum;
}

static const trial TRIALS[] = {
    {"paths within 4", PATH, 4, 400},   {"paths within 16", PATH, 16, 200},      {"paths within 48", PATH, 48, 60},
    {"far paths", PATH, 0, 40},         {"journeys within 16", JOURNEY, 16, 200}, {"4 goals, one within 8", ANY_GOAL, 8, 100},
    {"route of 12", ROUTE, 0, 1},
};

/* Reports the kind of query that gains least. */
static void race_unprepared(const char *work, recipe rules, const map *boards, int count, const ledger *book) {
  if (!is_wanted(work)) return;
  geometric_mean with[COUNT(TRIALS)] = {{0}}, without[COUNT(TRIALS)] = {{0}};
  for (const map *board = boards; board < boards + count; board++) {
    uint64_t seed = 1;
    prepared ours = new_prepared(board, rules, NO_LIMIT, book);
    lg_grid *bare = grid_of_scene(&ours.world);
    for (size_t i = 0; i < COUNT(TRIALS); i++) {
      double our_time = 0, their_time = 0, time;
      /* Each side goes first in turn, on fresh pairs. The first round only warms the search. */
      for (int round = 0; round < 3; round++) {
        pair pairs[MOST_PAIRS + TARGETS];
        uint64_t sums[2];
        draw_within(&ours, pairs, TRIALS[i].pairs + TARGETS, TRIALS[i].reach, &seed);
        for (int turn = 0; turn < 2; turn++) {
          int is_ours = (round + turn) % 2;
          TIME_BEST(time, 1, sums[turn] = ask_all(is_ours ? ours.grid : bare, &ours, TRIALS[i], pairs));
          if (round) *(is_ours ? &our_time : &their_time) += time / (2.0 * (double)TRIALS[i].pairs);
        }
        CHECK_EQ(sums[0], sums[1]);
      }
      add_sample(&with[i], our_time);
      add_sample(&without[i], their_time);
    }
    lg_grid_free(bare);
    free_prepared(&ours);
  }
  size_t worst = 0;
  for (size_t i = 0; i < COUNT(TRIALS); i++)
    if (mean_of(with[i]) / mean_of(without[i]) > mean_of(with[worst]) / mean_of(without[worst])) worst = i;
  for (size_t i = 0; i < COUNT(TRIALS); i++)
    if (i == worst || getenv("EACH_MAP"))
      report_race(joined(work, TRIALS[i].work).letters, mean_of(with[i]), "unprepared", mean_of(without[i]), AT_MOST, 1.2);
}

int main(int argc, char **argv) {
  const recipe even = {.piece = OCTILE, .corners = LG_CORNERS_NO_CUT};
  ledger book;
  ledger_open(&book);
  int count;
  uint64_t seed = 1;
  map *boards = maps_of_arguments(argc, argv, &count), open = generate_map(256, 8, 0.01, &seed);
  race_unprepared("prepared at its worst: hills", HILLS, boards, count, &book);
  race_unprepared("prepared at its worst: even ground", even, boards, count, &book);
  race_unprepared("prepared at its worst: open ground", even, &open, 1, &book);
  race_unprepared("prepared at its worst: knight in the open", (recipe){.piece = KNIGHT}, &open, 1, &book);
  free(open.costs);
  free_maps(boards, count);
  ledger_close(&book);
  return 0;
}
