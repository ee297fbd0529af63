# `make godot` builds the addon inside a copy of the demo project. GODOT is the editor's program, from
# which the build takes the engine's C header.
GODOT ?= godot
CXXFLAGS ?= -O2
GODOT_PROJECT = $(abspath $(CARGO_TARGET_DIR))/godot
GODOT_ADDON = $(GODOT_PROJECT)/addons/leapgrid
GODOT_BUILD = $(abspath $(CARGO_TARGET_DIR)/$(CARGO_BUILD_TARGET))/godot-build
GODOT_OBJECTS = $(patsubst bindings/godot/src/%.cpp,$(GODOT_BUILD)/%.o,$(wildcard bindings/godot/src/*.cpp))
GODOT_GENERATED = $(GODOT_BUILD)/gdextension_interface.h $(GODOT_BUILD)/class_references.inc

# To cross-compile, set CXX and CARGO_BUILD_TARGET.
GODOT_ARCHIVE = $(abspath $(CARGO_TARGET_DIR)/$(CARGO_BUILD_TARGET))/release/libleapgrid.a
GODOT_MACHINE = $(subst -, ,$(shell $(CXX) -dumpmachine))
GODOT_SYSTEM = $(if $(filter apple,$(GODOT_MACHINE)),macos,$(if $(filter w64,$(GODOT_MACHINE)),windows,linux))
GODOT_SUFFIX_linux = $(firstword $(GODOT_MACHINE)).so
GODOT_SUFFIX_windows = $(firstword $(GODOT_MACHINE)).dll
GODOT_SUFFIX_macos = dylib
GODOT_LINK_linux = -s -static-libstdc++ -Wl,--gc-sections,--no-undefined,--version-script=bindings/godot/exports.map \
  -lpthread -ldl -lm
GODOT_LINK_windows = -s -static -Wl,--gc-sections -lntdll -luserenv -lws2_32 -ldbghelp
GODOT_LINK_macos = -Wl,-dead_strip -Wl,-exported_symbol,_leapgrid_godot_init

.PHONY: godot bench-godot

godot: library $(GODOT_OBJECTS)
	mkdir -p $(GODOT_ADDON) $(GODOT_PROJECT)/.godot
	$(CXX) -shared $(LDFLAGS) $(GODOT_OBJECTS) $(GODOT_ARCHIVE) $(GODOT_LINK_$(GODOT_SYSTEM)) \
	  -o $(GODOT_ADDON)/libleapgrid_godot.$(GODOT_SUFFIX_$(GODOT_SYSTEM))
	cp bindings/godot/leapgrid.gdextension LICENSE-* $(GODOT_ADDON)
	cp bindings/godot/demo/* $(GODOT_PROJECT)
# The editor would write this list. With it, the project runs without having been opened.
	echo res://addons/leapgrid/leapgrid.gdextension > $(GODOT_PROJECT)/.godot/extension_list.cfg

$(GODOT_BUILD)/%.o: bindings/godot/src/%.cpp $(wildcard bindings/godot/src/*.hpp) include/leapgrid.h $(GODOT_GENERATED)
	$(CXX) -std=c++17 -Wall -Wextra -Werror -fPIC -fvisibility=hidden $(CXXFLAGS) -Iinclude -isystem $(GODOT_BUILD) -c $< -o $@

$(GODOT_BUILD)/gdextension_interface.h:
	@command -v '$(GODOT)' >/dev/null || { echo "Set GODOT to the program of Godot 4.4 or later." >&2; false; }
	mkdir -p $(@D)
	godot=$$(realpath "$$(command -v '$(GODOT)')") && cd $(@D) && "$$godot" --headless --quiet --dump-gdextension-interface

$(GODOT_BUILD)/class_references.inc: $(wildcard bindings/godot/doc/*.xml)
	mkdir -p $(@D)
	for file in $^; do printf 'R"xml(' && cat $$file && echo ')xml",'; done > $@

# Like the other benchmarks, it fetches its peer if that is missing.
bench-godot: bench-heading
	@godot=$$(command -v '$(GODOT)' || .ci/get-godot) && $(MAKE) --silent godot GODOT="$$godot" >&2 && \
	  "$$godot" --headless --no-header --path $(GODOT_PROJECT) --script $(abspath benches/godot.gd) -- \
	  $(if $(MAPS),$(abspath $(sort $(wildcard $(MAPS)/*.map))))
