# `make npm` packs the npm package as target/npm/leapgrid-VERSION.tgz. It needs Node 20.19 or later.
NPM_DIR = $(abspath $(CARGO_TARGET_DIR))/npm
NPM_PACKAGE = $(NPM_DIR)/package
JS_TOOLS = bindings/js/node_modules/.bin
JS_TOOLS_STAMP = bindings/js/node_modules/.package-lock.json

.PHONY: npm npm-package

npm: npm-package
	rm -f '$(NPM_DIR)'/*.tgz
	cd '$(NPM_PACKAGE)' && npm pack --loglevel=error --pack-destination ..

npm-package: $(JS_TOOLS_STAMP)
	rm -rf '$(NPM_PACKAGE)'
	$(JS_TOOLS)/tsc --project bindings/js --outDir '$(NPM_PACKAGE)/dist'
	.ci/build-wasm '$(NPM_PACKAGE)/dist/leapgrid.wasm'
	cp bindings/js/package.json LICENSE-* '$(NPM_PACKAGE)'
	sed '/^## The playground/,$$d' docs/javascript.md >'$(NPM_PACKAGE)/README.md'

$(JS_TOOLS_STAMP): bindings/js/package-lock.json
	cd bindings/js && npm ci --silent --ignore-scripts

bench-javascript: export LEAPGRID_PACKAGE = $(NPM_PACKAGE)
bench-javascript: npm-package-quietly

.PHONY: npm-package-quietly
npm-package-quietly:
	@$(MAKE) --silent npm-package >&2
