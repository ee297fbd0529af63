/* A prepared map of 2048 x 2048 squares, within 1 GiB. */
#include "prepared.h"

int main(void) {
  const path_race race = {"prepared 2048x2048 hills", HILLS, NO_TARGET, 256, 1u << 30, 30};
  ledger book;
  ledger_open(&book);
  uint64_t seed = 1;
  map board = generate_map(2048, 16, 0.3, &seed);
  race_paths(race, &board, 1, &book);
  if (is_wanted(race.work))
    report_figure("prepared 2048x2048 hills, peak with the grid", 0, (double)book.peak_bytes / (1 << 20), " MiB",
                  AT_MOST, 1024);
  free(board.costs);
  ledger_close(&book);
  return 0;
}
