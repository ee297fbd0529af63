// Paths, ranges, flows, routes and tours.
#include "grid.hpp"

namespace godot {
namespace {

// Few paths are longer, so that few are searched for twice. The buffer stays as large as it has
// grown.
constexpr size_t first_capacity = 8192;

// Scripts write -1 for no limit.
uint64_t limit_of(int64_t limit) {
  require(limit >= -1, "a limit is -1, for none, or more");
  return limit == -1 ? UINT64_MAX : uint64_t(limit);
}

std::vector<lg_goal> goals_of(const Cells &cells, const Int32s &costs) {
  require(costs.empty() || costs.size() == cells.size(),
          "goal_costs is empty, or has one cost for each goal");
  std::vector<lg_goal> goals;
  for (size_t i = 0; i < cells.size(); i++) {
    int32_t cost = costs.empty() ? 0 : costs[i];
    require(cost >= 0, "a goal's cost is negative");
    goals.push_back({cells[i], uint32_t(cost)});
  }
  return goals;
}

// Clues of -1 and -2 wrap round to LG_CLUE_LAST and LG_CLUE_IN_ORDER.
std::vector<lg_clue> clues_of(const CellNumbers &visits) {
  std::vector<lg_clue> clues;
  for (const auto &[cell, visit] : visits) {
    require(visit >= int32_t(LG_CLUE_IN_ORDER) && visit <= INT32_MAX,
            "a clue is a visit's number or a CLUE_ value");
    clues.push_back({cell, uint32_t(visit)});
  }
  return clues;
}

CellNumbers costs_of(const std::vector<lg_step> &steps, std::optional<size_t> count) {
  CellNumbers costs;
  for (size_t i = 0; i < count.value_or(0); i++) costs.emplace_back(steps[i].at, steps[i].cost);
  return costs;
}

}  // namespace

// Runs query(steps, capacity, count) until its answer fits. Gives the count, if there is an answer.
template <class Query>
std::optional<size_t> Grid::collect_steps(Query query) {
  if (steps.empty()) steps.resize(first_capacity);
  size_t count;
  lg_status outcome = query(steps.data(), steps.size(), &count);
  if (outcome == LG_BUFFER_TOO_SMALL) {
    require_room(count);
    steps.resize(std::min(count * 2, most_items));
    outcome = query(steps.data(), steps.size(), &count);
  }
  return is_answered(outcome) ? std::optional(count) : std::nullopt;
}

// A path has its start, as AStarGrid2D's has, so that only no path is empty.
template <class Query>
Cells Grid::collect_path(lg_point from, uint32_t flags, Query query) {
  last_path = {};
  require(!(flags & LG_PATH_PREFIX), "unknown flag");
  std::optional<size_t> count = collect_steps(query);
  if (!count) return {};
  Cells path = {from};
  last_path.costs = {0};
  for (size_t i = 0; i < *count; i++) {
    if (steps[i].flags & LG_STEP_JUMP) last_path.jumps.push_back(path.size());
    path.push_back(steps[i].at);
    last_path.costs.push_back(steps[i].cost);
  }
  return path;
}

uint64_t Grid::get_spent() {
  std::lock_guard lock(search_lock);
  return lg_search_spent(search.get());
}

Cells Grid::find_path(lg_point from, lg_point to, uint32_t flags) {
  Reading access(*this);
  return collect_path(from, flags, [&](auto... buffer) {
    return lg_grid_path(grid(), search.get(), &from, &to, flags, buffer...);
  });
}

Cells Grid::find_path_to_any(lg_point from, const Cells &goals, const Int32s &goal_costs,
                             int64_t max_cost, uint32_t flags) {
  Reading access(*this);
  std::vector<lg_goal> ends = goals_of(goals, goal_costs);
  size_t chosen;
  Cells path = collect_path(from, flags, [&](auto... buffer) {
    return lg_grid_path_to_any(grid(), search.get(), &from, ends.data(), ends.size(),
                               limit_of(max_cost), flags, buffer..., &chosen);
  });
  if (!path.empty()) last_path.goal = chosen;
  return path;
}

Record Grid::get_path_details() {
  std::lock_guard lock(search_lock);
  return {{"costs", write(last_path.costs)},
          {"jumps", write(last_path.jumps)},
          {"goal", write(last_path.goal)}};
}

int64_t Grid::find_distance(lg_point from, lg_point to) {
  Reading access(*this);
  lg_journey journey;
  return is_answered(lg_grid_shortest_journey(grid(), search.get(), &from, &to, &journey))
             ? int64_t(journey.distance)
             : -1;
}

bool Grid::is_reachable(lg_point from, lg_point to) {
  Reading access(*this);
  return is_answered(lg_grid_reachable(grid(), search.get(), &from, &to));
}

CellNumbers Grid::find_range(lg_point from, uint64_t max_cost) {
  Reading access(*this);
  auto count = collect_steps([&](auto... buffer) {
    return lg_grid_range(grid(), search.get(), &from, max_cost, 0, buffer...);
  });
  return costs_of(steps, count);
}

CellNumbers Grid::find_moves(lg_point from) {
  Reading access(*this);
  auto count = collect_steps(
      [&](auto... buffer) { return lg_grid_moves(grid(), search.get(), &from, buffer...); });
  return costs_of(steps, count);
}

std::unique_ptr<Flow> Grid::find_flow(const Cells &goals, const Int32s &goal_costs,
                                      int64_t max_cost, uint32_t flags) {
  Reading access(*this);
  std::vector<lg_goal> ends = goals_of(goals, goal_costs);
  uint32_t most = std::min<uint64_t>(limit_of(max_cost), UINT32_MAX);
  auto flow = std::make_unique<Flow>(region_or_whole());
  lg_status outcome = lg_grid_flow(grid(), search.get(), ends.data(), ends.size(), most, flags,
                                   flow->costs.data(), flow->next.data(), flow->costs.size());
  return is_answered(outcome) ? std::move(flow) : nullptr;
}

Record Grid::find_route(lg_point from, const Cells &targets, const Variant &end) {
  Reading access(*this);
  lg_point last = end.is_nil() ? lg_point{} : read<lg_point>(end);
  std::vector<uint32_t> order(targets.size());
  lg_route route;
  lg_status outcome = lg_grid_route(grid(), search.get(), &from, end.is_nil() ? nullptr : &last,
                                    targets.data(), targets.size(), 0, order.data(), &route);
  if (!is_answered(outcome)) return {};
  return {{"order", write(Int32s(order.begin(), order.end()))},
          {"cost", write(route.cost)},
          {"lower_bound", write(route.lower_bound)}};
}

Cells Grid::find_tour(const Cells &opening, uint32_t flags) {
  Reading access(*this);
  size_t count = area_of(region_or_whole());
  require_room(count);
  Cells tour(count);
  lg_status outcome = lg_grid_tour(grid(), search.get(), opening.data(), opening.size(), flags,
                                   tour.data(), tour.size(), &count);
  tour.resize(is_answered(outcome) ? count : 0);
  return tour;
}

std::vector<Cells> Grid::find_tours(const CellNumbers &clues, uint64_t limit, uint32_t flags) {
  Reading access(*this);
  std::vector<lg_clue> visits = clues_of(clues);
  size_t area = area_of(region_or_whole()), length;
  require(limit <= most_items / area, "limit times the grid's area is over 16,777,216");
  Cells cells(limit * area);
  uint64_t found;
  if (!is_answered(lg_grid_find_tours(grid(), search.get(), visits.data(), visits.size(), flags,
                                      limit, cells.data(), cells.size(), &length, &found)))
    return {};
  std::vector<Cells> tours;
  for (auto first = cells.begin(); tours.size() < found; first += length)
    tours.emplace_back(first, first + length);
  return tours;
}

int64_t Grid::count_tours(const CellNumbers &clues, int64_t limit, uint32_t flags) {
  Reading access(*this);
  std::vector<lg_clue> visits = clues_of(clues);
  size_t length;
  uint64_t found;
  lg_status outcome = lg_grid_find_tours(grid(), search.get(), visits.data(), visits.size(), flags,
                                         limit_of(limit), nullptr, 0, &length, &found);
  return is_answered(outcome) ? int64_t(found) : 0;
}

}  // namespace godot
