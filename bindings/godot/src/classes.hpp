// Makes C++ classes and their methods known to Godot. No exception gets past a method: it becomes
// an error in Godot's log, and the method gives an empty result.
#pragma once
#include "convert.hpp"
#include <functional>
#include <memory>
#include <type_traits>

namespace godot {

// The C++ half of a RefCounted. A subclass names itself in `class_name`.
class Instance {
 public:
  virtual ~Instance() = default;
  // Hears that one of its methods has failed.
  virtual void note_failure(const char * /*message*/) {}
};

// Hands an instance over to a new object.
Variant new_object(const char *class_name, std::unique_ptr<Instance> instance);

template <class T>
struct Converter<std::unique_ptr<T>> {
  static constexpr TypeInfo info{GDEXTENSION_VARIANT_TYPE_OBJECT, T::class_name};
};

struct Parameter {
  Parameter(const char *name) : name(name) {}
  template <class T>
  Parameter(const char *name, const T &value)
      : name(name), fallback(write(value)), is_optional(true) {}
  Parameter(const char *name, std::nullptr_t) : name(name), is_optional(true) {}

  const char *name;
  Variant fallback;
  bool is_optional = false;
  TypeInfo info{};
};

struct Method {
  std::string name;
  bool is_static;
  std::vector<Parameter> parameters;
  TypeInfo result;
  // Takes one argument of the declared type for each parameter.
  std::function<Variant(const Method &, Instance *, const Variant *)> run;
  Variant (*result_of_failure)(Error);
};

// A class that scripts get instances of from methods, and not from `new()`.
class Class {
 public:
  explicit Class(const char *name);
  static void unregister_all();

  using Constants = std::initializer_list<std::pair<const char *, int64_t>>;
  void constants(const char *group, Constants values) { add_constants(group, values, false); }
  void flags(const char *group, Constants values) { add_constants(group, values, true); }

  template <class T, class Result, class... Arguments>
  void method(const char *name, Result (T::*member)(Arguments...),
              std::vector<Parameter> parameters = {}) {
    bind<Result, std::decay_t<Arguments>...>(name, false, parameters,
                                             [member](Instance *self, const auto &...values) {
                                               return (static_cast<T *>(self)->*member)(values...);
                                             });
  }

  template <class Result, class... Arguments>
  void method(const char *name, Result (*function)(Arguments...),
              std::vector<Parameter> parameters) {
    bind<Result, std::decay_t<Arguments>...>(
        name, true, parameters,
        [function](Instance *, const auto &...values) { return function(values...); });
  }

 private:
  template <class Result, class... Arguments, class Body>
  void bind(const char *name, bool is_static, std::vector<Parameter> &parameters, Body body) {
    [[maybe_unused]] size_t index = 0;
    ((parameters.at(index++).info = Converter<Arguments>::info), ...);
    auto run = [body](const Method &method, Instance *self, const Variant *given) {
      return write_result(
          invoke<Arguments...>(body, method, self, given, std::index_sequence_for<Arguments...>()));
    };
    add({name, is_static, parameters, Converter<Result>::info, run, result_of_failure<Result>});
  }

  template <class... Arguments, class Body, size_t... indices>
  static auto invoke(Body body, [[maybe_unused]] const Method &method, Instance *self,
                     [[maybe_unused]] const Variant *given, std::index_sequence<indices...>) {
    return body(self, read_argument<Arguments>(method.parameters[indices], given[indices])...);
  }

  template <class T>
  static T read_argument(const Parameter &parameter, const Variant &value) try {
    return read<T>(value);
  } catch (const Failure &failure) {
    throw Failure(failure.code, std::string(parameter.name) + ": " + failure.what());
  }

  template <class T>
  static Variant write_result(T value) {
    return write(value);
  }

  template <class T>
  static Variant write_result(std::unique_ptr<T> instance) {
    return instance ? new_object(T::class_name, std::move(instance)) : Variant();
  }

  template <class T>
  static Variant result_of_failure([[maybe_unused]] Error code) {
    if constexpr (std::is_same_v<T, Error>) return write(code);
    else if constexpr (Converter<T>::info.type == GDEXTENSION_VARIANT_TYPE_INT)
      return write(int64_t{-1});
    else return write_result(T{});
  }

  void add(Method method);
  void add_constants(const char *group, Constants values, bool are_flags);

  const char *name;
};

}  // namespace godot
