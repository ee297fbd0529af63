/* Far paths on prepared grids, beside plain A*. */
#include "prepared.h"

int main(int argc, char **argv) {
  recipe blocked = HILLS, with_wormholes = HILLS;
  blocked.blockers = with_wormholes.wormholes = 200;
  const path_race races[] = {
      {"prepared king", {.piece = KING}, 50, NO_TARGET, NO_LIMIT, 100},
      {"prepared octile, even", {.piece = OCTILE, .corners = LG_CORNERS_NO_CUT}, 80, NO_TARGET, NO_LIMIT, 100},
      {"prepared octile on hills", HILLS, 60, 128, NO_LIMIT, 100},
      {"prepared knight", {.piece = KNIGHT}, 3, NO_TARGET, NO_LIMIT, 100},
      {"prepared hills with 200 blockers", blocked, 15, NO_TARGET, NO_LIMIT, 100},
      {"prepared hills with 200 wormholes", with_wormholes, NO_TARGET, NO_TARGET, NO_LIMIT, 40},
      {"prepared hexagons on hills", {.piece = HEX, .has_hills = 1}, NO_TARGET, NO_TARGET, NO_LIMIT, 40},
  };
  ledger book;
  ledger_open(&book);
  int count;
  map *boards = maps_of_arguments(argc, argv, &count);
  for (size_t i = 0; i < COUNT(races); i++) race_paths(races[i], boards, count, &book);
  free_maps(boards, count);
  ledger_close(&book);
  return 0;
}
