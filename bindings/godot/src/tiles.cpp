// Grids from a TileMapLayer. Its cells keep their coordinates.
#include "grid.hpp"
#include <cmath>

namespace godot {
namespace {

// TileSet's TileShape, TileLayout and TileOffsetAxis.
enum Shape : int64_t { square, isometric, half_offset_square, hexagon };
enum Layout : int64_t {
  stacked,
  stacked_offset,
  stairs_right,
  stairs_down,
  diamond_right,
  diamond_down
};
enum Axis : int64_t { horizontal, vertical };

constexpr uint8_t wall = 0;

Variant tile_set_of(const Variant &layer) {
  require(layer.object() && read<bool>(layer.call("is_class", {write("TileMapLayer")})),
          "layer is not a TileMapLayer");
  Variant tile_set = layer.call("get_tile_set");
  require(tile_set.object(), "the layer has no TileSet");
  return tile_set;
}

// In the stairs and diamond layouts every cell has its neighbours at the same offsets. Some are
// those of axial coordinates, and the rest have to be spelt out.
std::string piece_of_neighbours(const Variant &layer) {
  std::string piece;
  bool is_axial = true;
  for (lg_point step : read<Cells>(layer.call("get_surrounding_cells", {write(lg_point{0, 0})}))) {
    is_axial &= std::abs(step.x) <= 1 && std::abs(step.y) <= 1 && step.x != step.y;
    piece += (piece.empty() ? "only " : "+only ") + std::to_string(step.x) + "," +
             std::to_string(step.y);
  }
  return is_axial ? "hex" : piece;
}

std::string piece_for(const Variant &layer, const std::string &asked) {
  Variant tile_set = tile_set_of(layer);
  int64_t shape = read<int64_t>(tile_set.call("get_tile_shape"));
  int64_t layout = read<int64_t>(tile_set.call("get_tile_layout"));
  if (shape == square || shape == isometric) {
    require(shape == square || layout == diamond_right || layout == diamond_down,
            "isometric tiles form a grid only in a diamond layout");
    return asked.empty() ? "octile" : asked;
  }
  require(asked.empty(),
          "the piece of a layer with six neighbours to a cell follows from its layout: pass \"\"");
  if (layout != stacked && layout != stacked_offset) return piece_of_neighbours(layer);
  bool has_rows = read<int64_t>(tile_set.call("get_tile_offset_axis")) == horizontal;
  return std::string(layout == stacked ? "hex-odd" : "hex-even") + (has_rows ? "-r" : "-q");
}

// Reads the cost of each tile of a layer from its custom data.
class TileCosts {
 public:
  TileCosts(const Variant &layer, const std::string &cost_data, const std::string &solid_data)
      : layer(layer), cost_id(data_id(cost_data)), solid_id(data_id(solid_data)) {}

  Cells used_cells() const { return read<Cells>(layer.call("get_used_cells")); }

  uint8_t at(lg_point cell) const {
    Variant tile = layer.call("get_cell_tile_data", {write(cell)});
    if (!tile.object()) return 1;  // A scene has no custom data.
    if (!solid_id.is_nil() && value_of(tile, solid_id) != 0) return wall;
    if (cost_id.is_nil()) return 1;
    double cost = value_of(tile, cost_id);
    if (cost >= 0 && cost <= 255 && cost == std::floor(cost)) return uint8_t(cost);
    throw Failure(Error::parameter_range, "the cost of the tile at (" + std::to_string(cell.x) +
                                              ", " + std::to_string(cell.y) +
                                              ") is not a whole number from 0 to 255");
  }

 private:
  // Nil for no name.
  Variant data_id(const std::string &name) const {
    Variant tile_set = tile_set_of(layer);
    if (name.empty()) return {};
    Variant id = tile_set.call("get_custom_data_layer_by_name", {write(name)});
    if (read<int64_t>(id) < 0)
      throw Failure(Error::does_not_exist, "the TileSet has no custom data \"" + name + "\"");
    return id;
  }

  static double value_of(const Variant &tile, const Variant &id) {
    Variant value = tile.call("get_custom_data_by_layer_id", {id});
    require(engine.variant_can_convert_strict(value.type(), GDEXTENSION_VARIANT_TYPE_FLOAT),
            "custom data must be an int, a float or a bool");
    return read<double>(Variant::construct(GDEXTENSION_VARIANT_TYPE_FLOAT, {value}));
  }

  Variant layer, cost_id, solid_id;
};

}  // namespace

Grid::Owned Grid::from_tile_map_layer(const Variant &layer, const std::string &piece,
                                      const std::string &cost_data, const std::string &solid_data) {
  TileCosts tiles(layer, cost_data, solid_data);
  Rect2i region = read<Rect2i>(layer.call("get_used_rect"));
  require(region.size.x > 0, "the layer has no tiles");
  Bytes costs(area_of(region), wall);
  for (lg_point cell : tiles.used_cells()) costs[index_of(region, cell)] = tiles.at(cell);
  Owned grid = create(piece_for(layer, piece), region, 0);
  grid->set_terrain_bytes(costs, region);
  return grid;
}

Error Grid::overlay(const Variant &layer, const std::string &cost_data,
                    const std::string &solid_data) {
  TileCosts tiles(layer, cost_data, solid_data);
  bool is_all_walls = cost_data.empty() && solid_data.empty();
  Writing access(*this);
  Rect2i region = region_or_whole();
  Bytes costs(area_of(region));
  check(lg_grid_get_terrain(grid(), nullptr, costs.data(), costs.size()));
  for (lg_point cell : tiles.used_cells()) {
    if (!contains(region, cell)) continue;
    uint8_t &below = costs[index_of(region, cell)], above = is_all_walls ? wall : tiles.at(cell);
    below = below == wall || above == wall ? wall : std::max(below, above);
  }
  return check(lg_grid_set_terrain(grid(), nullptr, costs.data(), costs.size()));
}

}  // namespace godot
