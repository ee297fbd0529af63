// Conversions between C++ values and Godot's. Converter<T> has the type that scripts see, and
// `read`, `write` or both. Reading checks types and ranges.
#pragma once
#include "engine.hpp"
#include <algorithm>
#include <leapgrid.h>
#include <limits>
#include <utility>
#include <vector>

namespace godot {

// How the editor and the script compiler see a type. The numbers are PropertyHint and
// PropertyUsageFlags.
struct TypeInfo {
  enum : uint32_t { array_hint = 31, dictionary_hint = 38 };
  enum : uint32_t { default_usage = 6, is_enum = 1 << 16, is_any = 1 << 17 };

  Type type;
  const char *name = "";  // of the class or the enum
  uint32_t usage = 0;
  uint32_t hint = 0;
  const char *hint_text = "";
};

template <class T>
struct Converter;

template <class T>
T read(const Variant &value) {
  return Converter<T>::read(value);
}

template <class T>
Variant write(const T &value) {
  return Converter<T>::write(value);
}

inline Variant write(const char *text) {
  String string(text);
  return {GDEXTENSION_VARIANT_TYPE_STRING, &string};
}

// Godot aborts when it runs out of memory, so an absurd answer has to be refused beforehand.
constexpr size_t most_items = 1 << 24;

inline void require_room(size_t count) {
  if (count > most_items)
    throw Failure(Error::out_of_memory, "the answer has over 16,777,216 items");
}

inline size_t size_of(const Variant &array) {
  return *static_cast<int64_t *>(array.call("size").native(GDEXTENSION_VARIANT_TYPE_INT));
}

inline void resize(const Variant &array, int64_t size) {
  array.call("resize", {Variant(GDEXTENSION_VARIANT_TYPE_INT, &size)});
  if (size_of(array) != size_t(size)) throw std::bad_alloc();
}

template <>
struct Converter<Variant> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_NIL, "", TypeInfo::is_any};
  static Variant read(const Variant &value) { return value; }
};

// ---- Values that have the same layout on both sides

struct Rect2i {
  lg_point position, size;
};

template <class T, Type type>
struct SameLayout {
  static constexpr TypeInfo info{type};
  static T read(const Variant &value) { return *static_cast<T *>(value.native(type)); }
  static Variant write(const T &value) { return {type, &value}; }
};

template <>
struct Converter<bool> : SameLayout<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <>
struct Converter<int64_t> : SameLayout<int64_t, GDEXTENSION_VARIANT_TYPE_INT> {};
template <>
struct Converter<double> : SameLayout<double, GDEXTENSION_VARIANT_TYPE_FLOAT> {};
template <>
struct Converter<lg_point> : SameLayout<lg_point, GDEXTENSION_VARIANT_TYPE_VECTOR2I> {};
template <>
struct Converter<Rect2i> : SameLayout<Rect2i, GDEXTENSION_VARIANT_TYPE_RECT2I> {};
template <>
struct Converter<Error> : SameLayout<Error, GDEXTENSION_VARIANT_TYPE_INT> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_INT, "Error", TypeInfo::is_enum};
};

// ---- Unsigned integers and text

template <class T>
struct Unsigned {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_INT};

  static T read(const Variant &value) {
    constexpr uint64_t most = std::min<uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
    int64_t number = godot::read<int64_t>(value);
    if (number >= 0 && uint64_t(number) <= most) return T(number);
    throw Failure(Error::parameter_range,
                  std::to_string(number) + " is not from 0 to " + std::to_string(most));
  }

  static Variant write(T number) { return godot::write(int64_t(number)); }
};

template <>
struct Converter<uint8_t> : Unsigned<uint8_t> {};
template <>
struct Converter<uint32_t> : Unsigned<uint32_t> {};
template <>
struct Converter<uint64_t> : Unsigned<uint64_t> {};

template <>
struct Converter<std::string> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_STRING};
  static std::string read(const Variant &value) { return to_utf8(value.native(info.type)); }
  static Variant write(const std::string &text) { return godot::write(text.c_str()); }
};

// ---- Packed arrays

template <class T, Type type, auto item_at, auto const_item_at>
struct Packed {
  static constexpr TypeInfo info{type};

  static std::vector<T> read(const Variant &value) {
    void *array = value.native(type);
    size_t size = size_of(value);
    const T *items = size ? (engine.*const_item_at)(array, 0) : nullptr;
    return {items, items + size};
  }

  static Variant write(const std::vector<T> &items) {
    Variant array = Variant::construct(type);
    resize(array, items.size());
    if (!items.empty())
      std::copy(items.begin(), items.end(), (engine.*item_at)(array.native(type), 0));
    return array;
  }
};

using Bytes = std::vector<uint8_t>;
using Int32s = std::vector<int32_t>;
using Int64s = std::vector<int64_t>;

template <>
struct Converter<Bytes> : Packed<uint8_t, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                                 &Engine::packed_byte_array_operator_index,
                                 &Engine::packed_byte_array_operator_index_const> {};
template <>
struct Converter<Int32s> : Packed<int32_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
                                  &Engine::packed_int32_array_operator_index,
                                  &Engine::packed_int32_array_operator_index_const> {};
template <>
struct Converter<Int64s> : Packed<int64_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
                                  &Engine::packed_int64_array_operator_index,
                                  &Engine::packed_int64_array_operator_index_const> {};

// ---- Dictionaries

inline void insert(const Variant &dictionary, const Variant &key, const Variant &value) {
  void *native = dictionary.native(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  *static_cast<Variant *>(engine.dictionary_operator_index(native, &key)) = value;
}

// A Dictionary of named values.
using Record = std::vector<std::pair<const char *, Variant>>;

template <>
struct Converter<Record> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_DICTIONARY};

  static Variant write(const Record &fields) {
    Variant dictionary = Variant::construct(info.type);
    for (const auto &[name, value] : fields) insert(dictionary, godot::write(name), value);
    return dictionary;
  }
};

// A Dictionary[Vector2i, int], in order.
using CellNumbers = std::vector<std::pair<lg_point, int64_t>>;

// ---- Typed arrays

template <class T>
struct TypedArray {
  static constexpr Type type = GDEXTENSION_VARIANT_TYPE_ARRAY;

  static constexpr TypeInfo info_of(const char *item) {
    return {type, "", 0, TypeInfo::array_hint, item};
  }

  static std::vector<T> read(const Variant &value) {
    void *array = value.native(type);
    std::vector<T> items(size_of(value));
    for (size_t i = 0; i < items.size(); i++)
      items[i] =
          godot::read<T>(*static_cast<Variant *>(engine.array_operator_index_const(array, i)));
    return items;
  }

  static Variant write(const std::vector<T> &items) {
    require_room(items.size());
    Variant array = Variant::construct(type), no_script;
    StringName no_class("");
    void *native = array.native(type);
    engine.array_set_typed(native, Converter<T>::info.type, &no_class, &no_script);
    resize(array, items.size());
    for (size_t i = 0; i < items.size(); i++)
      *static_cast<Variant *>(engine.array_operator_index(native, i)) = godot::write(items[i]);
    return array;
  }
};

using Cells = std::vector<lg_point>;

template <>
struct Converter<Cells> : TypedArray<lg_point> {
  static constexpr TypeInfo info = info_of("Vector2i");
};
template <>
struct Converter<std::vector<Cells>> : TypedArray<Cells> {
  static constexpr TypeInfo info = info_of("Array");
};
template <>
struct Converter<std::vector<Record>> : TypedArray<Record> {
  static constexpr TypeInfo info = info_of("Dictionary");
};

template <>
struct Converter<CellNumbers> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_DICTIONARY, "", 0,
                                 TypeInfo::dictionary_hint, "Vector2i;int"};

  static CellNumbers read(const Variant &dictionary) {
    CellNumbers entries;
    for (lg_point cell : godot::read<Cells>(dictionary.call("keys")))
      entries.emplace_back(cell,
                           godot::read<int64_t>(dictionary.call("get", {godot::write(cell)})));
    return entries;
  }

  static Variant write(const CellNumbers &entries) {
    require_room(entries.size());
    Variant dictionary = Variant::construct(info.type), no_script;
    StringName no_class("");
    engine.dictionary_set_typed(dictionary.native(info.type), GDEXTENSION_VARIANT_TYPE_VECTOR2I,
                                &no_class, &no_script, GDEXTENSION_VARIANT_TYPE_INT, &no_class,
                                &no_script);
    for (const auto &[cell, number] : entries)
      insert(dictionary, godot::write(cell), godot::write(number));
    return dictionary;
  }
};

}  // namespace godot
