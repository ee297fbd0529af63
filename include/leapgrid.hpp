// leapgrid for C++17: owning handles and containers over leapgrid.h, which documents each call.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A call that can fail returns a Result. Only Result::value() throws, besides the std::bad_alloc of
// containers, so the header also works with -fno-exceptions.
#ifndef LEAPGRID_HPP
#define LEAPGRID_HPP

#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "leapgrid.h"

// In the namespace of lg_point, where argument-dependent lookup finds them.
constexpr bool operator==(lg_point a, lg_point b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(lg_point a, lg_point b) { return !(a == b); }

namespace leapgrid {

using Point = lg_point;
using Rect = lg_rect;
using Step = lg_step;
using Wormhole = lg_wormhole;
using Journey = lg_journey;

struct Nearest {
  Wormhole wormhole;
  uint64_t distance;
};

struct Route {
  std::vector<uint32_t> order;  // Indices into the targets.
  uint64_t cost, lower_bound;
};

enum class Corners : uint32_t {
  free = LG_CORNERS_FREE,
  no_squeeze = LG_CORNERS_NO_SQUEEZE,
  no_cut = LG_CORNERS_NO_CUT,
};

// What Result::value() throws.
class Error : public std::runtime_error {
 public:
  explicit Error(lg_status status) : runtime_error(lg_status_string(status)), status_(status) {}
  lg_status status() const noexcept { return status_; }

 private:
  lg_status status_;
};

template <class T = void>
class Result;

// A status. True if there is an answer: LG_OK, LG_PARTIAL or LG_UNPROVED.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result(lg_status status) noexcept : status_(status) {}
  lg_status status() const noexcept { return status_; }
  const char *message() const noexcept { return lg_status_string(status_); }
  explicit operator bool() const noexcept {
    return status_ == LG_OK || status_ == LG_PARTIAL || status_ == LG_UNPROVED;
  }
  // Without an answer, throws Error, or aborts if exceptions are off.
  void value() const {
    if (*this) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(status_);
#else
    std::abort();
#endif
  }

 private:
  lg_status status_;
};

// A status with its answer, if any. As with std::optional, * and -> do not check.
template <class T>
class [[nodiscard]] Result : public Result<void> {
 public:
  Result(lg_status status, T answer) : Result<void>(status), answer_(std::move(answer)) {}
  T &value() & { return Result<void>::value(), answer_; }
  const T &value() const & { return Result<void>::value(), answer_; }
  T value() && { return Result<void>::value(), std::move(answer_); }
  T &operator*() & { return answer_; }
  const T &operator*() const & { return answer_; }
  T operator*() && { return std::move(answer_); }
  T *operator->() { return &answer_; }
  const T *operator->() const { return &answer_; }

 private:
  T answer_;
};

// An input array, borrowed for one call: a contiguous container, a braced list, or data and size.
template <class T>
class Items {
 public:
  Items() = default;
  // A template, so that the square {0, 0} is never taken for a null pointer and a size.
  template <class U, class = std::enable_if_t<std::is_same_v<U, T>>>
  Items(const U *data, size_t size) : data_(data), size_(size) {}
  Items(std::initializer_list<T> list) : Items(list.begin(), list.size()) {}
  template <class C, class = std::enable_if_t<std::is_convertible_v<
                         decltype(std::data(std::declval<const C &>())), const T *>>>
  Items(const C &container) : Items(std::data(container), std::size(container)) {
    static_assert(sizeof *std::data(container) == sizeof(T), "the elements are larger than T");
  }
  const T *data() const { return data_; }
  size_t size() const { return size_; }

 private:
  const T *data_ = nullptr;
  size_t size_ = 0;
};

namespace detail {

struct Free {
  void operator()(lg_grid *grid) const noexcept { lg_grid_free(grid); }
  void operator()(lg_search *search) const noexcept { lg_search_free(search); }
};

template <class T>
const T *or_null(const std::optional<T> &value) {
  return value ? &*value : nullptr;
}

// Runs call(&answer).
template <class T, class Call>
Result<T> get(Call call) {
  T answer{};
  lg_status status = call(&answer);
  return {status, answer};
}

// Runs call(items, capacity, &count), and once more if the guess at the size was too small.
template <class Container, class Call>
Result<Container> collect(size_t guess, Call call) {
  Container items;
  items.resize(guess);
  size_t count = 0;
  lg_status status = call(items.data(), items.size(), &count);
  if (status == LG_BUFFER_TOO_SMALL) {
    items.resize(count);
    status = call(items.data(), items.size(), &count);
  }
  items.resize(Result<>(status) ? count : 0);
  return {status, std::move(items)};
}

// The squares of an area; 0 if the library is going to refuse it.
inline size_t squares_in(Rect area) {
  int64_t width = int64_t{area.max.x} - area.min.x + 1, height = int64_t{area.max.y} - area.min.y + 1;
  bool fits = width > 0 && height > 0 && width <= LG_MAX_SQUARES / height;
  return fits ? static_cast<size_t>(width * height) : 0;
}

// Runs call(items, capacity) with room for a known number of items.
template <class T, class Call>
Result<std::vector<T>> fill(size_t count, Call call) {
  std::vector<T> items(count);
  lg_status status = call(items.data(), count);
  if (!Result<>(status)) items.clear();
  return {status, std::move(items)};
}

constexpr size_t usual_steps = 512;

}  // namespace detail

inline uint32_t version() { return lg_version(); }

inline Result<> set_allocator(const lg_allocator *allocator) { return lg_set_allocator(allocator); }

inline Result<Point> parse_point(const char *text) {
  return detail::get<Point>([&](Point *point) { return lg_point_parse(text, point); });
}

inline uint64_t knight_distance(Point from, Point to) {
  return lg_knight_distance(from.x, from.y, to.x, to.y);
}

inline Result<uint64_t> quick_knight(Items<Point> pieces) {
  return detail::get<uint64_t>(
      [&](uint64_t *moves) { return ::quick_knight(pieces.data(), pieces.size(), moves); });
}

inline Result<uint64_t> quick_knight_text(Items<const char *> pieces) {
  return detail::get<uint64_t>(
      [&](uint64_t *moves) { return lg_quick_knight_text(pieces.data(), pieces.size(), moves); });
}

inline Result<std::vector<Point>> piece_tour(const char *piece, uint32_t width, uint32_t height,
                                             std::optional<Point> start = {}) {
  uint64_t squares = uint64_t{width} * height;
  size_t room = squares <= LG_MAX_SQUARES ? static_cast<size_t>(squares) : 0;
  return detail::fill<Point>(room, [&](Point *path, size_t capacity) {
    return ::piece_tour(piece, width, height, detail::or_null(start), path, capacity);
  });
}

inline Result<std::string> format_tour(Rect bounds, Items<Point> path) {
  auto table = detail::collect<std::string>(0, [&](char *text, size_t capacity, size_t *length) {
    return lg_tour_format(&bounds, path.data(), path.size(), text, capacity, length);
  });
  if (table) table->pop_back();  // The NUL.
  return table;
}

// One thread's scratch memory and settings. Move-only.
class Search {
 public:
  // Returns true to cancel the query. It must not throw, or call the library.
  using Progress = std::function<bool(uint64_t spent, uint64_t allowed)>;

  // Takes a handle over. Without one, queries use default settings and temporary memory.
  explicit Search(lg_search *handle = nullptr) noexcept : handle_(handle) {}
  static Result<Search> create() {
    lg_search *handle;
    lg_status status = lg_search_new(&handle);
    return {status, Search(handle)};
  }
  lg_search *handle() const noexcept { return handle_.get(); }

  Result<> set_seed(uint64_t seed) { return lg_search_set_seed(handle(), seed); }
  Result<> set_effort(uint64_t units) { return lg_search_set_effort(handle(), units); }
  Result<> set_blockers(Items<Point> squares) {
    return lg_search_set_blockers(handle(), squares.data(), squares.size());
  }
  Result<> set_progress(Progress progress) {
    progress_ = progress ? std::make_unique<Progress>(std::move(progress)) : nullptr;
    return lg_search_set_progress(handle(), progress_ ? report : nullptr, progress_.get());
  }
  // Why the last query was not LG_OK. Valid until the next call.
  const char *message() const noexcept { return lg_search_message(handle()); }

 private:
  static int32_t report(void *progress, uint64_t spent, uint64_t allowed) noexcept {
    return (*static_cast<Progress *>(progress))(spent, allowed);
  }

  std::unique_ptr<lg_search, detail::Free> handle_;
  std::unique_ptr<Progress> progress_;  // On the heap, so that its address outlives a move.
};

// The last argument of every query: a Search, or nothing for default settings.
struct SearchRef {
  SearchRef() = default;
  SearchRef(Search &search) noexcept : handle(search.handle()) {}
  lg_search *handle = nullptr;
};

// One piece on one board. Move-only, since clone() can fail.
class Grid {
 public:
  // Takes a handle over. Without one, every call gives LG_NULL_POINTER.
  explicit Grid(lg_grid *handle = nullptr) noexcept : handle_(handle) {}
  // Without bounds, the infinite board.
  static Result<Grid> create(const char *piece, std::optional<Rect> bounds = {}) {
    lg_grid *handle;
    lg_status status = lg_grid_new(piece, detail::or_null(bounds), &handle);
    return {status, Grid(handle)};
  }
  Result<Grid> clone() const {
    lg_grid *copy = nullptr;
    lg_status status = lg_grid_clone(handle(), &copy);
    return {status, Grid(copy)};
  }
  // The same map for another piece.
  Result<Grid> clone_as(const char *piece) const {
    lg_grid *copy = nullptr;
    lg_status status = lg_grid_clone_as(handle(), piece, &copy);
    return {status, Grid(copy)};
  }
  lg_grid *handle() const noexcept { return handle_.get(); }

  Result<Rect> bounds() const {
    return detail::get<Rect>([&](Rect *bounds) { return lg_grid_get_bounds(handle(), bounds); });
  }
  Result<> set_terrain(Items<uint8_t> costs, std::optional<Rect> area = {}) {
    return lg_grid_set_terrain(handle(), detail::or_null(area), costs.data(), costs.size());
  }
  Result<std::vector<uint8_t>> terrain(std::optional<Rect> area = {}) const {
    size_t squares = detail::squares_in(area ? *area : *bounds());
    return detail::fill<uint8_t>(squares, [&](uint8_t *costs, size_t capacity) {
      return lg_grid_get_terrain(handle(), detail::or_null(area), costs, capacity);
    });
  }
  Result<> set_corners(Corners rule) {
    return lg_grid_set_corners(handle(), static_cast<uint32_t>(rule));
  }

  Result<> add_wormholes(Items<Wormhole> wormholes) {
    return lg_grid_add_wormholes(handle(), wormholes.data(), wormholes.size());
  }
  Result<> remove_wormholes(Items<uint64_t> ids) {
    return lg_grid_remove_wormholes(handle(), ids.data(), ids.size());
  }
  Result<std::vector<Wormhole>> wormholes() const {
    return detail::collect<std::vector<Wormhole>>(
        0, [&](auto... buffer) { return lg_grid_get_wormholes(handle(), buffer...); });
  }
  Result<> set_wormhole_cost(uint32_t network, uint32_t cost) {
    return lg_grid_set_wormhole_cost(handle(), network, cost);
  }
  Result<uint32_t> wormhole_cost(uint32_t network) const {
    return detail::get<uint32_t>(
        [&](uint32_t *cost) { return lg_grid_get_wormhole_cost(handle(), network, cost); });
  }

  Result<Nearest> nearest_wormhole(Point from, SearchRef search = {}) const {
    return detail::get<Nearest>([&](Nearest *nearest) {
      return lg_grid_nearest_wormhole(handle(), search.handle, &from, &nearest->wormhole,
                                      &nearest->distance);
    });
  }
  Result<Journey> shortest_journey(Point start, Point end, SearchRef search = {}) const {
    return detail::get<Journey>([&](Journey *journey) {
      return lg_grid_shortest_journey(handle(), search.handle, &start, &end, journey);
    });
  }
  Result<std::vector<uint64_t>> distances(Items<Point> starts, Items<Point> ends,
                                          SearchRef search = {}) const {
    if (starts.size() != ends.size()) return {LG_BAD_ARGUMENT, {}};
    return detail::fill<uint64_t>(starts.size(), [&](uint64_t *costs, size_t count) {
      return lg_grid_distances(handle(), search.handle, starts.data(), ends.data(), count, costs);
    });
  }
  // The whole path. flags: 0 or LG_PATH_NEAREST.
  Result<std::vector<Step>> path(Point start, Point end, uint32_t flags = 0,
                                 SearchRef search = {}) const {
    if (flags & LG_PATH_PREFIX) return {LG_BAD_ARGUMENT, {}};
    return steps(detail::usual_steps, start, end, flags, search);
  }
  // At most the first max_steps of it.
  Result<std::vector<Step>> path_prefix(Point start, Point end, size_t max_steps, uint32_t flags = 0,
                                        SearchRef search = {}) const {
    // Growing by stages keeps a generous max_steps from costing its memory.
    for (size_t room = detail::usual_steps;; room *= 16) {
      auto first = steps(room < max_steps ? room : max_steps, start, end, flags | LG_PATH_PREFIX, search);
      if (room >= max_steps || first->size() < room) return first;
    }
  }
  Result<std::vector<Step>> range(Point start, uint64_t max_cost,
                                  SearchRef search = {}) const {
    return detail::collect<std::vector<Step>>(detail::usual_steps, [&](auto... buffer) {
      return lg_grid_range(handle(), search.handle, &start, max_cost, 0, buffer...);
    });
  }
  // Row by row. flags: 0 or LG_FIELD_OUTWARD.
  Result<std::vector<uint32_t>> field(Items<Point> goals, uint32_t max_cost = UINT32_MAX,
                                      uint32_t flags = 0, SearchRef search = {}) const {
    return detail::fill<uint32_t>(detail::squares_in(*bounds()), [&](auto... buffer) {
      return lg_grid_field(handle(), search.handle, goals.data(), goals.size(), max_cost, flags,
                           buffer...);
    });
  }
  Result<Route> route(Point start, Items<Point> targets, std::optional<Point> end = {},
                      SearchRef search = {}) const {
    lg_route costs{};
    auto order = detail::fill<uint32_t>(targets.size(), [&](uint32_t *indices, size_t count) {
      return lg_grid_route(handle(), search.handle, &start, detail::or_null(end), targets.data(),
                           count, 0, indices, &costs);
    });
    return {order.status(), {std::move(*order), costs.cost, costs.lower_bound}};
  }
  // flags: 0 or LG_TOUR_CLOSED.
  Result<std::vector<Point>> tour(Items<Point> opening = {}, uint32_t flags = 0,
                                  SearchRef search = {}) const {
    return detail::collect<std::vector<Point>>(0, [&](auto... buffer) {
      return lg_grid_tour(handle(), search.handle, opening.data(), opening.size(), flags, buffer...);
    });
  }

 private:
  Result<std::vector<Step>> steps(size_t guess, Point start, Point end, uint32_t flags,
                                  SearchRef search) const {
    return detail::collect<std::vector<Step>>(guess, [&](auto... buffer) {
      return lg_grid_path(handle(), search.handle, &start, &end, flags, buffer...);
    });
  }

  std::unique_ptr<lg_grid, detail::Free> handle_;
};

}  // namespace leapgrid

#endif
