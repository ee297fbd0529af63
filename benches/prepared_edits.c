/* Prepared grids that change: mending after one wall, and a frame of a strategy game. */
#include "prepared.h"

enum { WALLS = 41, FRAMES = 6, UNITS = 1000, PATHS_A_FRAME = 17, BUILDING = 3 };

static int by_time(const void *first, const void *second) {
  return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

/* Walls a square of this side, on the scene and on the grid, and mends. Gives the time. */
static double build_and_mend(prepared *ours, int32_t side, uint64_t *seed) {
  map *board = &ours->world.board;
  const uint8_t walls[BUILDING * BUILDING] = {0};
  lg_rect site;
  do {
    site.min = random_open_square(board, seed);
    site.max = (lg_point){site.min.x + side - 1, site.min.y + side - 1};
  } while (site.max.x >= board->width || site.max.y >= board->height);
  for (lg_point row = site.min; row.y <= site.max.y; row.y++) memset(&board->costs[index_of(board, row)], 0, (size_t)side);
  double began = seconds();
  CHECK_OK(lg_grid_set_terrain(ours->grid, &site, walls, (size_t)(side * side)));
  CHECK_OK(lg_grid_prepare(ours->grid, ours->search, NO_LIMIT));
  return seconds() - began;
}

static double median_mend(prepared *ours, uint64_t *seed) {
  double times[WALLS];
  for (size_t i = 0; i < WALLS; i++) times[i] = build_and_mend(ours, 1, seed);
  qsort(times, WALLS, sizeof *times, by_time);
  return times[WALLS / 2];
}

/* Adds one frame's time to each side's. Plain A* is not charged for working out its moves anew. */
static void play_frame(prepared *ours, double *our_time, double *their_time, uint64_t *seed) {
  scene *world = &ours->world;
  pair pairs[PATHS_A_FRAME];
  *our_time += build_and_mend(ours, BUILDING, seed);
  for (size_t i = 0; i < UNITS; i++) world->blockers[i] = random_open_square(&world->board, seed);
  draw_pairs(ours, pairs, PATHS_A_FRAME, seed);
  double began = seconds();
  CHECK_OK(lg_search_set_blockers(ours->search, world->blockers, UNITS));
  *our_time += seconds() - began;
  *our_time += PATHS_A_FRAME * time_paths(ours, pairs, PATHS_A_FRAME);
  /* A way to a blocked end would cost plain A* a flood of the whole map. */
  size_t count = 0;
  for (size_t i = 0; i < PATHS_A_FRAME; i++)
    if (pairs[i].cost != PLAIN_NO_WAY) pairs[count++] = pairs[i];
  if (count) *their_time += (double)count * time_plain_paths(world, pairs, count);
}

int main(int argc, char **argv) {
  if (!is_wanted("prepared hills, mending, frame")) return 0;
  ledger book;
  ledger_open(&book);
  int count;
  map *boards = maps_of_arguments(argc, argv, &count);
  recipe crowded = HILLS;
  crowded.blockers = UNITS;
  geometric_mean builds = {0}, mends = {0}, our_frames = {0}, their_frames = {0};
  for (const map *board = boards; board < boards + count; board++) {
    uint64_t seed = 1;
    prepared ours = new_prepared(board, crowded, NO_LIMIT, &book);
    warm_up(&ours, &seed);
    double our_time = 0, their_time = 0;
    for (int frame = 0; frame < FRAMES; frame++) play_frame(&ours, &our_time, &their_time, &seed);
    if (getenv("EACH_MAP"))
      report_race(joined("frame", board->name).letters, our_time / FRAMES, "plain A*", their_time / FRAMES, AT_LEAST,
                  NO_TARGET);
    add_sample(&our_frames, our_time / FRAMES);
    add_sample(&their_frames, their_time / FRAMES);
    add_sample(&builds, ours.build_time);
    add_sample(&mends, median_mend(&ours, &seed));
    free_prepared(&ours);
  }
  report_race("prepared hills, median mending after one wall", mean_of(mends), "a build", mean_of(builds), AT_LEAST, 25);
  report_race("prepared hills, frame: a building, 1,000 blockers, 17 paths", mean_of(our_frames), "plain A*",
              mean_of(their_frames), AT_LEAST, 10);
  free_maps(boards, count);
  ledger_close(&book);
  return 0;
}
