# `make bench` runs every benchmark and prints one Markdown table. ONLY=name runs one, and
# MAPS=folder names the Moving AI maps to use instead of generated ones.
BENCH_DIR = $(abspath $(CARGO_TARGET_DIR))/bench
BENCH_PYTHON ?= $(BENCH_DIR)/venv/bin/python
BENCHES = $(or $(ONLY),$(basename $(notdir $(sort $(wildcard benches/*.c)) $(wildcard benches/*.py))))

.PHONY: bench bench-heading kiddo-peer
.NOTPARALLEL:

bench: library bench-heading $(addprefix bench-,$(BENCHES))

bench-heading:
	@mkdir -p $(BENCH_DIR)
	@printf '| work | leapgrid | beside | figure | target |\n|---|---|---|---|---|\n'

bench-paths: PEERS = $(shell pkg-config --cflags --libs libtcod)
bench-paths: BENCH_ARGUMENTS = $(if $(MAPS),$(sort $(wildcard $(MAPS)/*.map)))

bench-wormholes: PEERS = -L$(BENCH_DIR)/release -Wl,-rpath,$(BENCH_DIR)/release -lkiddo_peer
bench-wormholes: kiddo-peer

kiddo-peer:
	@$(CARGO) build --quiet --release --locked --manifest-path benches/kiddo/Cargo.toml --target-dir $(BENCH_DIR)

bench-%: benches/%.c
	@$(STRICT_C) -O3 $< -o $(BENCH_DIR)/$* $(LINK_LEAPGRID) $(PEERS) -lm
	@$(BENCH_DIR)/$* $(BENCH_ARGUMENTS)

bench-%: benches/%.py $(BENCH_PYTHON)
	@$(BENCH_PYTHON) $< $(RELEASE)/libleapgrid.so

$(BENCH_DIR)/venv/bin/python:
	@python3 -m venv $(BENCH_DIR)/venv
	@$@ -m pip install --quiet ortools fast-tsp >&2 || { rm -r $(BENCH_DIR)/venv; false; }
