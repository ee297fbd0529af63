/* Prepared grids beside RoutingKit's customizable contraction hierarchy, for octile on hills.
 *
 * Its order of the vertices takes up to a minute a map. So that order and its time are kept beside
 * this program, and only the first run is slow; delete the .order files to time it again. */
#include "prepared.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAIRS = 200, PATIENCE_SECONDS = 60 };

typedef struct graph {
  size_t vertex_count, arc_count;
  float *xs, *ys;
  uint32_t *tails, *heads, *weights;
} graph;

void routingkit_order(const graph *network, uint32_t *order);
void *routingkit_build(const graph *network, const uint32_t *order);
uint32_t routingkit_path(void *query, uint32_t start, uint32_t end);

typedef struct peer_times {
  double build, path;
} peer_times;

/* Sets the vertex of each open cell. */
static graph graph_of(const plain_board *board, uint32_t *vertices) {
  const plain_piece *piece = &PLAIN_PIECES[board->rules.piece];
  size_t cells = board->cells;
  graph network = {0, 0, allocate(cells, 4), allocate(cells, 4), allocate(cells, 32), allocate(cells, 32), allocate(cells, 32)};
  for (uint32_t cell = 0; cell < cells; cell++) {
    if (!board->terrain[cell]) continue;
    network.xs[network.vertex_count] = (float)point_of(board, cell).x;
    network.ys[network.vertex_count] = (float)point_of(board, cell).y;
    vertices[cell] = (uint32_t)network.vertex_count++;
  }
  for (uint32_t cell = 0; cell < cells; cell++)
    for (int i = 0; i < piece->count; i++) {
      if (!(board->moves[cell] >> i & 1)) continue;
      uint32_t next = cell_after(board, point_of(board, cell), piece->leaps[i].x, piece->leaps[i].y);
      network.tails[network.arc_count] = vertices[cell];
      network.heads[network.arc_count] = vertices[next];
      network.weights[network.arc_count++] = piece->costs[i] * board->terrain[next];
    }
  return network;
}

/* Reads the order, or finds it and writes it. A file left empty means that this took too long. */
static double order_vertices(const graph *network, const char *program, uint32_t *order) {
  uint64_t hash = 0;
  for (size_t i = 0; i < network->arc_count; i++) hash = (hash ^ network->tails[i]) * 0x100000001b3u + network->heads[i];
  char name[4096];
  snprintf(name, sizeof name, "%s-%016llx.order", program, (unsigned long long)hash);
  double time = INFINITY;
  FILE *file = fopen(name, "rb");
  if (file) {
    if (fread(&time, sizeof time, 1, file)) CHECK_EQ(fread(order, 4, network->vertex_count, file), network->vertex_count);
  } else {
    CHECK(file = fopen(name, "wb"));
    TIME_BEST(time, 1, routingkit_order(network, order));
    CHECK(fwrite(&time, sizeof time, 1, file) && fwrite(order, 4, network->vertex_count, file));
  }
  CHECK_EQ(fclose(file), 0);
  return time;
}

static peer_times time_peer(const scene *world, const pair *pairs, const char *program) {
  plain_board board = new_plain_board(world);
  uint32_t *vertices = allocate(board.cells, 4), *order = allocate(board.cells, 4);
  graph network = graph_of(&board, vertices);
  peer_times times = {order_vertices(&network, program, order), 0};
  if (times.build > PATIENCE_SECONDS) return times;
  double began = seconds();
  void *query = routingkit_build(&network, order);
  times.build += seconds() - began;
  routingkit_path(query, 0, 0);
  TIME_BEST(times.path, 1, for (size_t i = 0; i < PAIRS; i++) {
    uint32_t start = vertices[cell_of(&board, pairs[i].start)], end = vertices[cell_of(&board, pairs[i].end)];
    CHECK_EQ(routingkit_path(query, start, end), pairs[i].cost);
  });
  times.path /= PAIRS;
  return times;
}

/* The same in a process of its own, which ends when its CPU time is up. */
static peer_times time_peer_patiently(const scene *world, const pair *pairs, const char *program) {
  peer_times times = {INFINITY, 0};
  int ends[2], status;
  CHECK_EQ(pipe(ends), 0);
  pid_t child = fork();
  CHECK(child >= 0);
  if (!child) {
    CHECK_EQ(setrlimit(RLIMIT_CPU, &(struct rlimit){PATIENCE_SECONDS + 3, PATIENCE_SECONDS + 3}), 0);
    times = time_peer(world, pairs, program);
    _exit(write(ends[1], &times, sizeof times) != sizeof times);
  }
  CHECK_EQ(waitpid(child, &status, 0), child);
  if (WIFSIGNALED(status)) CHECK(WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU);
  else CHECK(!WEXITSTATUS(status) && read(ends[0], &times, sizeof times) == sizeof times);
  close(ends[0]);
  close(ends[1]);
  return times;
}

int main(int argc, char **argv) {
  if (!is_wanted("prepared hills, RoutingKit")) return 0;
  ledger book;
  ledger_open(&book);
  int count;
  map *boards = maps_of_arguments(argc, argv, &count);
  geometric_mean our_paths = {0}, their_paths = {0}, our_builds = {0}, their_builds = {0};
  for (const map *board = boards; board < boards + count; board++) {
    uint64_t seed = 1;
    prepared ours = new_prepared(board, HILLS, NO_LIMIT, &book);
    pair pairs[PAIRS];
    draw_pairs(&ours, pairs, PAIRS, &seed);
    warm_up(&ours, &seed);
    double our_path = time_paths(&ours, pairs, PAIRS);
    peer_times theirs = time_peer_patiently(&ours.world, pairs, argv[0]);
    if (theirs.build <= PATIENCE_SECONDS) {
      if (getenv("EACH_MAP")) {
        report_race(joined("path", board->name).letters, our_path, "RoutingKit", theirs.path, AT_LEAST, NO_TARGET);
        report_race(joined("build", board->name).letters, ours.build_time, "RoutingKit", theirs.build, AT_LEAST, NO_TARGET);
      }
      add_sample(&our_paths, our_path);
      add_sample(&their_paths, theirs.path);
      add_sample(&our_builds, ours.build_time);
      add_sample(&their_builds, theirs.build);
    }
    free_prepared(&ours);
  }
  text work;
  snprintf(work.letters, sizeof work.letters, "prepared hills, %d maps of %d", our_paths.count, count);
  if (our_paths.count) {
    report_race(joined(work.letters, "path").letters, mean_of(our_paths), "RoutingKit", mean_of(their_paths), AT_LEAST, 1.5);
    report_race(joined(work.letters, "build").letters, mean_of(our_builds), "RoutingKit", mean_of(their_builds), AT_LEAST, 25);
  }
  free_maps(boards, count);
  ledger_close(&book);
  return 0;
}
