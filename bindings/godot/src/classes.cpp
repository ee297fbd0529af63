#include "classes.hpp"
#include <deque>

namespace godot {
namespace {

// Godot points into these until the classes are unregistered.
std::deque<Method> methods;
std::vector<const char *> class_names;

// Godot's description of a parameter or a result, with the texts that it points to.
struct Property {
  Property(const char *name, const TypeInfo &type)
      : name(name),
        class_name(type.name),
        hint_text(type.hint_text),
        info{type.type, &this->name, &class_name,
             type.hint, &hint_text,  TypeInfo::default_usage | type.usage} {}

  StringName name, class_name;
  String hint_text;
  GDExtensionPropertyInfo info;
};

Variant report(const Method &method, Instance *self, Error code, const char *message) {
  engine.print_error(("leapgrid: " + method.name + ": " + message).c_str(), method.name.c_str(),
                     "leapgrid", 0, false);
  if (self) self->note_failure(message);
  return method.result_of_failure(code);
}

// Runs the method on what `gather` gives, the arguments that the script wrote out.
template <class Gather>
Variant run_guarded(const Method &method, void *instance, Gather gather) {
  auto *self = method.is_static ? nullptr : static_cast<Instance *>(instance);
  try {
    std::vector<Variant> arguments = gather();
    while (arguments.size() < method.parameters.size())
      arguments.push_back(method.parameters[arguments.size()].fallback);
    return method.run(method, self, arguments.data());
  } catch (const Failure &failure) {
    return report(method, self, failure.code, failure.what());
  } catch (const std::bad_alloc &) {
    return report(method, self, Error::out_of_memory, "out of memory");
  } catch (const std::exception &other) {
    return report(method, self, Error::bug, other.what());
  }
}

GDExtensionCallError check_arguments(const Method &method, const Variant *const *given,
                                     int32_t count) {
  const auto &parameters = method.parameters;
  int32_t most = parameters.size();
  int32_t least = std::count_if(parameters.begin(), parameters.end(),
                                [](auto &each) { return !each.is_optional; });
  if (count > most) return {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
  if (count < least) return {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
  for (int32_t i = 0; i < count; i++) {
    Type wanted = parameters[i].info.type;
    if (wanted != GDEXTENSION_VARIANT_TYPE_NIL &&
        !engine.variant_can_convert_strict(given[i]->type(), wanted))
      return {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, int32_t(wanted)};
  }
  return {GDEXTENSION_CALL_OK, 0, 0};
}

// How untyped scripts call.
void call_with_variants(void *userdata, void *instance, const GDExtensionConstVariantPtr *pointers,
                        GDExtensionInt count, GDExtensionVariantPtr result,
                        GDExtensionCallError *outcome) {
  const Method &method = *static_cast<Method *>(userdata);
  auto *given = reinterpret_cast<const Variant *const *>(pointers);
  *outcome = check_arguments(method, given, count);
  if (outcome->error) return;
  *static_cast<Variant *>(result) = run_guarded(method, instance, [&] {
    std::vector<Variant> arguments;
    for (GDExtensionInt i = 0; i < count; i++) {
      Type wanted = method.parameters[i].info.type;
      bool fits = wanted == GDEXTENSION_VARIANT_TYPE_NIL || wanted == given[i]->type();
      arguments.push_back(fits ? *given[i] : Variant::construct(wanted, {*given[i]}));
    }
    return arguments;
  });
}

// How scripts call when they know every type: with values in the engine's own layout.
void call_with_natives(void *userdata, void *instance, const GDExtensionConstTypePtr *given,
                       GDExtensionTypePtr result) {
  const Method &method = *static_cast<Method *>(userdata);
  Variant value = run_guarded(method, instance, [&] {
    std::vector<Variant> arguments;
    for (const Parameter &parameter : method.parameters) {
      const void *native = *given++;
      if (parameter.info.type != GDEXTENSION_VARIANT_TYPE_NIL)
        arguments.emplace_back(parameter.info.type, native);
      else arguments.push_back(native ? *static_cast<const Variant *>(native) : Variant());
    }
    return arguments;
  });
  Type type = method.result.type;
  if (type == GDEXTENSION_VARIANT_TYPE_OBJECT) return engine.ref_set_object(result, value.object());
  if (auto destroy = engine.variant_get_ptr_destructor(type)) destroy(result);
  engine.get_variant_to_type_constructor(type)(result, &value);
}

}  // namespace

Variant new_object(const char *class_name, std::unique_ptr<Instance> instance) {
  constexpr int64_t notification_postinitialize = 0;
  StringName parent("RefCounted"), name(class_name);
  GDExtensionObjectPtr object = engine.classdb_construct_object2(&parent);
  engine.object_set_instance(object, &name, instance.release());
  Variant reference(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
  reference.call("notification", {write(notification_postinitialize)});
  return reference;
}

Class::Class(const char *name) : name(name) {
  GDExtensionClassCreationInfo4 info{};
  info.is_abstract = info.is_exposed = true;
  info.free_instance_func = [](void *, void *instance) {
    delete static_cast<Instance *>(instance);
  };
  StringName own(name), parent("RefCounted");
  engine.classdb_register_extension_class4(engine.library, &own, &parent, &info);
  class_names.push_back(name);
}

void Class::unregister_all() {
  for (; !class_names.empty(); class_names.pop_back()) {
    StringName name(class_names.back());
    engine.classdb_unregister_extension_class(engine.library, &name);
  }
  methods.clear();
}

void Class::add_constants(const char *group, Constants values, bool are_flags) {
  for (const auto &[constant, value] : values) {
    StringName own(name), group_name(group), constant_name(constant);
    engine.classdb_register_extension_class_integer_constant(engine.library, &own, &group_name,
                                                             &constant_name, value, are_flags);
  }
}

void Class::add(Method added) {
  Method &method = methods.emplace_back(std::move(added));
  std::deque<Property> properties;
  std::vector<GDExtensionPropertyInfo> parameters;
  std::vector<GDExtensionVariantPtr> defaults;
  for (Parameter &parameter : method.parameters) {
    parameters.push_back(properties.emplace_back(parameter.name, parameter.info).info);
    if (parameter.is_optional) defaults.push_back(&parameter.fallback);
  }
  std::vector<GDExtensionClassMethodArgumentMetadata> no_metadata(parameters.size());
  StringName own(name), method_name(method.name.c_str());

  GDExtensionClassMethodInfo info{};
  info.name = &method_name;
  info.method_userdata = &method;
  info.call_func = call_with_variants;
  info.ptrcall_func = call_with_natives;
  info.method_flags =
      GDEXTENSION_METHOD_FLAG_NORMAL | (method.is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0);
  info.has_return_value = true;
  info.return_value_info = &properties.emplace_back("", method.result).info;
  info.argument_count = parameters.size();
  info.arguments_info = parameters.data();
  info.arguments_metadata = no_metadata.data();
  info.default_argument_count = defaults.size();
  info.default_arguments = defaults.data();
  engine.classdb_register_extension_class_method(engine.library, &own, &info);
}

}  // namespace godot
