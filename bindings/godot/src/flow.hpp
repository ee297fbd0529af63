// LeapFlow: a flow field. It never changes, so threads may share it.
#pragma once
#include "classes.hpp"
#include "region.hpp"

namespace godot {

struct Flow : Instance {
  static constexpr const char *class_name = "LeapFlow";

  explicit Flow(const Rect2i &region)
      : region(region), costs(area_of(region)), next(costs.size()) {}

  Rect2i get_region() { return region; }

  int64_t get_cost(lg_point cell) { return signed_cost(costs[index_of(region, cell)]); }

  lg_point get_next(lg_point cell) {
    uint32_t index = next[index_of(region, cell)];
    return index == LG_FIELD_NO_WAY ? cell : cell_at(region, index);
  }

  Int64s get_costs() {
    Int64s all(costs.size());
    std::transform(costs.begin(), costs.end(), all.begin(), signed_cost);
    return all;
  }

  static int64_t signed_cost(uint32_t cost) { return cost == LG_FIELD_NO_WAY ? -1 : int64_t(cost); }

  Rect2i region;
  std::vector<uint32_t> costs, next;
};

}  // namespace godot
