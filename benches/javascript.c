/* The npm package's paths, beside the pathfinding package and beside this library natively.
 * javascript.mjs times the JavaScript, on the map and the pairs that it is given in a file. */
#include "race.h"
#include <unistd.h>

static void write_task(FILE *file, const map *board, const pair pairs[PAIRS]) {
  fprintf(file, "{\"width\": %d, \"height\": %d, \"terrain\": \"", board->width, board->height);
  for (size_t i = 0; i < area_of(board); i++) fputc('0' + board->costs[i], file);
  fputs("\", \"pairs\": [", file);
  for (const pair *ends = pairs; ends < pairs + PAIRS; ends++)
    fprintf(file, "%s{\"start\": [%d, %d], \"end\": [%d, %d], \"cost\": %llu}", ends == pairs ? "" : ", ", ends->start.x,
            ends->start.y, ends->end.x, ends->end.y, (unsigned long long)ends->cost);
  fputs("]}", file);
}

/* The one number that a shell command prints. */
static double output_of(const char *command) {
  double number;
  FILE *output = popen(command, "r");
  CHECK(output);
  CHECK_EQ(fscanf(output, "%lf", &number), 1);
  CHECK_EQ(pclose(output), 0);
  return number;
}

/* The seconds that "leapgrid" or "pathfinding" takes for all the pairs. */
static double time_in_node(const char *package, const map *board, const pair pairs[PAIRS]) {
  char path[] = "/tmp/leapgrid-bench-XXXXXX", command[128];
  FILE *file = fdopen(mkstemp(path), "w");
  CHECK(file);
  write_task(file, board, pairs);
  CHECK_EQ(fclose(file), 0);
  snprintf(command, sizeof command, "node benches/javascript.mjs %s %s", package, path);
  double time = output_of(command);
  unlink(path);
  return time;
}

/* The two take turns, so that a slow spell of the machine hits both. */
static race race_pathfinding(track *course) {
  pair pairs[PAIRS];
  race time = {INFINITY, INFINITY};
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  for (int round = 0; round < 3; round++) {
    time.ours = fmin(time.ours, time_in_node("leapgrid", &course->world.board, pairs));
    time.theirs = fmin(time.theirs, time_in_node("pathfinding", &course->world.board, pairs));
  }
  return per_query(time, PAIRS);
}

static race race_native(track *course) {
  pair pairs[PAIRS];
  draw_connected_pairs(&course->peer, pairs, PAIRS, &course->seed);
  race time = {time_in_node("leapgrid", &course->world.board, pairs), 0};
  TIME_BEST(time.theirs, 20, for (int i = 0; i < PAIRS; i++) find_path(course, &pairs[i]));
  return per_query(time, PAIRS);
}

static const row ROWS[] = {
    {"npm package: octile path, against a peer", race_pathfinding, "pathfinding's A*", AT_LEAST, 100, {OCTILE_RULES}},
    {"npm package: octile path, against native", race_native, "the C library", AT_MOST, 2, {OCTILE_RULES}},
};

int main(int argc, char **argv) {
  const char *size = "npm package: code and WebAssembly, gzipped";
  run_rows_on_maps(ROWS, COUNT(ROWS), argc, argv);
  if (!is_wanted(size)) return 0;
  double bytes = output_of("cd \"$LEAPGRID_PACKAGE/dist\" && cat *.js *.wasm | gzip -9 | wc -c");
  report_figure(size, 0, bytes / 1000, " KB", AT_MOST, NO_TARGET);
  return 0;
}
