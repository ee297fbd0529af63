/* King paths on game maps with ever more cheap two-way portals. No count may be a cliff. */
#include "race.h"

/* From one count to the next, the time may grow by as much as the count, times this. */
#define ROOM_FOR_NOISE 1.3

int main(int argc, char **argv) {
  static const size_t counts[] = {16, 32, 64, 66, 128, 256, 1000, 4000, 20000};
  int map_count;
  map *boards = maps_of_arguments(argc, argv, &map_count);
  double times[COUNT(counts)] = {0}, steepest = 0;
  for (size_t i = 0; i < COUNT(counts); i++) {
    text work;
    snprintf(work.letters, sizeof work.letters, "king path, %zu cheap wormholes", counts[i]);
    if (!is_wanted(work.letters)) continue;
    row line = {work.letters, race_paths, "plain A*", AT_LEAST, NO_TARGET, {.wormholes = counts[i], .jump_cost = 1}};
    race mean = mean_over_maps(&line, boards, map_count);
    report_race(line.work, mean.ours, line.peer, mean.theirs, line.wanted, line.target);
    times[i] = mean.ours;
    if (i && times[i - 1]) steepest = fmax(steepest, times[i] / times[i - 1] * counts[i - 1] / counts[i]);
  }
  if (steepest)
    report_figure("steepest rise between those counts", 0, steepest, "× the rise in wormholes", AT_MOST, ROOM_FOR_NOISE);
  free_maps(boards, map_count);
  return 0;
}
