-- The three jobs from LuaJIT, with the library installed: luajit three_jobs.lua
local ffi = require("ffi")

-- Copy the declarations that you need from leapgrid.h.
ffi.cdef([[
  typedef int32_t lg_status;
  typedef struct lg_grid lg_grid;
  typedef struct lg_search lg_search;
  typedef struct { int32_t x, y; } lg_point;
  typedef struct { lg_point min, max; } lg_rect;
  typedef struct { lg_point at; uint64_t id; uint32_t network, flags; } lg_wormhole;
  typedef struct { uint64_t distance, jumps; lg_wormhole entry, exit; } lg_journey;
  const char *lg_status_string(lg_status status);
  lg_status quick_knight(const lg_point *pieces, size_t count, uint64_t *moves);
  lg_status piece_tour(const char *piece, uint32_t width, uint32_t height,
                       const lg_point *start, lg_point *path, size_t capacity);
  lg_status lg_grid_new(const char *piece, const lg_rect *bounds, lg_grid **grid);
  void lg_grid_free(lg_grid *grid);
  lg_status lg_grid_add_wormholes(lg_grid *grid, const lg_wormhole *wormholes, size_t count);
  lg_status lg_grid_shortest_journey(const lg_grid *grid, lg_search *search, const lg_point *start,
                                     const lg_point *end, lg_journey *journey);
]])
local lg = ffi.load("leapgrid")
local point = ffi.typeof("lg_point")

local function check(status)
  if status ~= 0 then error(ffi.string(lg.lg_status_string(status)), 2) end
end

local moves = ffi.new("uint64_t[1]")
check(lg.quick_knight(ffi.new("lg_point[3]", { { 0, 7 }, { 7, 7 }, { 7, 0 } }), 3, moves))
print(("captures: %d moves"):format(tonumber(moves[0])))

local path, visited, count = ffi.new("lg_point[64]"), {}, 0
check(lg.piece_tour("knight", 8, 8, point(0, 0), path, 64))
for i = 0, 63 do
  local square = path[i].y * 8 + path[i].x
  if not visited[square] then visited[square], count = true, count + 1 end
end
print(("tour: %d squares"):format(count))

local handle, journey = ffi.new("lg_grid *[1]"), ffi.new("lg_journey")
check(lg.lg_grid_new("king", nil, handle))
local grid = ffi.gc(handle[0], lg.lg_grid_free)
check(lg.lg_grid_add_wormholes(grid, ffi.new("lg_wormhole[2]", { { { 3, 9 }, 1 }, { { 40, 70 }, 2 } }), 2))
check(lg.lg_grid_shortest_journey(grid, nil, point(3, 10), point(45, 78), journey))
print(("journey: cost %d"):format(tonumber(journey.distance)))
