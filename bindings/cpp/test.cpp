// Tests include/leapgrid.hpp, with exceptions and without.
#include <array>
#include <leapgrid.hpp>

#include "../../c_tests/check.h"

using namespace leapgrid;

static_assert(!std::is_copy_constructible_v<Grid> && std::is_nothrow_move_constructible_v<Grid>);

static Grid board(const char *piece, int32_t width, int32_t height) {
  return Grid::create(piece, rect_of_size(width, height)).value();
}

static void captures() {
  std::vector<Point> pieces{{0, 7}, {7, 7}, {7, 0}};
  CHECK_EQ(*quick_knight(pieces), 15);
  CHECK_EQ(*quick_knight_text({"0 7", "7 7", "7 0"}), 15);
  CHECK_EQ(quick_knight_text({"0"}).status(), LG_BAD_POINT);
  CHECK_EQ(knight_distance({0, 0}, *parse_point("(2, 2)")), 4);

  Grid grid = Grid::create("king").value();
  Point targets[] = {{9, 0}, {3, 0}, {6, 0}};
  auto route = grid.route({0, 0}, targets);
  CHECK(route->order == (std::vector<uint32_t>{1, 2, 0}));
  CHECK(route->cost == 9 && route->lower_bound == 9);
  CHECK_EQ(grid.route({0, 0}, targets, Point{0, 0})->cost, 18);
}

static void tours() {
  auto path = piece_tour(nullptr, 10, 10, Point{3, 4}).value();
  CHECK(path.size() == 100 && path[0] == (Point{3, 4}));
  std::string table = *format_tour(rect_of_size(10, 10), path);
  CHECK(table.find("100") != table.npos && table.back() == '\n');
  CHECK_EQ(piece_tour("knight", 1u << 20, 1u << 20).status(), LG_TOO_LARGE);

  Search search = Search::create().value();
  CHECK(search.set_seed(7));
  auto closed = board("knight", 6, 6).tour({{0, 0}, {1, 2}}, LG_TOUR_CLOSED, search);
  CHECK(closed->size() == 36 && closed->back() == (Point{2, 1}));
  auto none = board("knight", 4, 4).tour({}, 0, search);
  CHECK(!none && none.status() == LG_NO_TOUR && none->empty() && *search.message());
}

static void wormholes() {
  Grid grid = board("king", 100, 100);
  CHECK(grid.add_wormholes({{{3, 9}, 1, 0, 0}, {{40, 70}, 2, 0, 0}}));
  CHECK(grid.set_wormhole_cost(0, 3));
  Grid copy = grid.clone().value();
  CHECK_EQ(grid.clone_as("wazir")->shortest_journey({3, 10}, {45, 78})->distance, 17);
  CHECK(grid.remove_wormholes({1}));
  CHECK_EQ(grid.remove_wormholes({1}).status(), LG_NO_SUCH_WORMHOLE);
  CHECK(grid.wormholes()->size() == 1 && *copy.wormhole_cost(0) == 3);
  Journey journey = *copy.shortest_journey({3, 10}, {45, 78});
  CHECK(journey.distance == 12 && journey.entry.id == 1 && journey.exit.id == 2);
  auto [wormhole, distance] = *copy.nearest_wormhole({42, 70});
  CHECK(wormhole.id == 2 && distance == 2);
}

static void maps() {
  Grid grid = board("king", 2, 2);
  std::array<uint8_t, 4> costs{1, 0, 0, 5};
  CHECK(grid.set_terrain(costs));
  CHECK(*grid.terrain(Rect{{0, 1}, {1, 1}}) == (std::vector<uint8_t>{0, 5}));
  CHECK(*grid.distances({{0, 0}, {1, 1}}, {{1, 1}, {0, 0}}) == (std::vector<uint64_t>{5, 1}));
  CHECK_EQ(grid.distances({{0, 0}}, {}).status(), LG_BAD_ARGUMENT);
  CHECK(grid.set_corners(Corners::no_cut));
  CHECK_EQ(grid.path({0, 0}, {1, 1}).status(), LG_UNREACHABLE);

  Grid row = board("king", 5, 1);
  Search search = Search::create().value();
  CHECK(*row.field({{0, 0}, {4, 0}}) == (std::vector<uint32_t>{0, 1, 2, 1, 0}));
  CHECK(search.set_blockers({{3, 0}}));
  auto partial = row.path({0, 0}, {4, 0}, LG_PATH_NEAREST, search);
  CHECK(partial && partial.status() == LG_PARTIAL && partial->size() == 2);

  Grid open = Grid::create("king").value();
  CHECK_EQ(open.path({0, 0}, {5000, 0})->size(), 5000);
  CHECK_EQ(open.path_prefix({0, 0}, {5000, 0}, 600)->size(), 600);
  CHECK_EQ(open.path_prefix({0, 0}, {5000, 0}, SIZE_MAX)->size(), 5000);
  CHECK_EQ(open.range({0, 0}, 20)->size(), 41 * 41);
  CHECK_EQ(open.field({{0, 0}}).status(), LG_NEEDS_BOUNDS);
}

static void progress() {
  Grid grid = board("knight", 2000, 2000);
  Search first = Search::create().value();
  int calls = 0;
  CHECK(first.set_progress([&](uint64_t, uint64_t) { return ++calls == 2; }));
  Search moved = std::move(first);
  CHECK_EQ(grid.field({{0, 0}}, UINT32_MAX, 0, moved).status(), LG_GAVE_UP);
  CHECK(moved.set_progress(nullptr) && moved.set_effort(10));
  CHECK_EQ(grid.field({{0, 0}}, UINT32_MAX, 0, moved).status(), LG_GAVE_UP);
  CHECK_EQ(calls, 2);
}

static void failures() {
  CHECK_EQ(Grid::create("dragon").status(), LG_BAD_PIECE);
  CHECK_EQ(Grid().path({0, 0}, {1, 1}).status(), LG_NULL_POINTER);
#ifdef __cpp_exceptions
  try {
    Grid::create("dragon").value();
    CHECK(false);
  } catch (const Error &error) {
    CHECK_EQ(error.status(), LG_BAD_PIECE);
  }
#endif
}

int main() {
  CHECK_EQ(version(), LG_VERSION);
  for (auto test : {captures, tours, wormholes, maps, progress, failures}) {
    test();
    CHECK(set_allocator(nullptr));  // It refuses while any handle is alive.
  }
}
