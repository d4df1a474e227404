# Each target installs what it lacks, into .tools and node_modules. See scripts/need.

export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/node_modules/.bin:$(PATH)

PORT ?= 8080
WASM := --target wasm32-unknown-unknown --no-default-features
WASM_TESTS := --test bridge --test engine --test prolog --test rules

.NOTPARALLEL:
.PHONY: build cli site site-debug page serve test lint test-native test-wasm test-web test-install test-differential bench clean

# dist/ (the static site), pkg/ (the npm package) and target/release/hornbook.
build: site cli

cli:
	cargo build --release --locked

site:
	@scripts/need node-modules wasm-target trunk wasm-bindgen crates
	env -u NO_COLOR trunk build --release

# The same, unoptimised: quick to build and slow to run.
site-debug:
	@scripts/need node-modules wasm-target trunk wasm-bindgen crates
	env -u NO_COLOR trunk build

# Bundles www/ again into an existing dist/, without building any Rust.
page:
	node www/build.mjs dist --dev

serve: site
	node www/serve.mjs dist $(PORT)

test: lint test-native test-wasm test-web

lint:
	@scripts/need node-modules wasm-target rust-linters
	cargo fmt --all --check
	biome ci --error-on-warnings
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked $(WASM) --workspace --lib $(WASM_TESTS) -- -D warnings

test-native:
	cargo test --locked --workspace --profile ci --no-fail-fast

# These run with translation forced on.
test-wasm:
	@scripts/need wasm-target wasm-bindgen
	cargo test --locked $(WASM) --profile ci $(WASM_TESTS)

# The type check is here because it reads the declarations that the wasm build generates.
test-web: site
	@scripts/need browsers
	cargo build --locked --profile ci
	tsc
	node --test tests/package/*.test.mjs tests/page/*.test.mjs
	HORNBOOK=$(CURDIR)/target/ci/hornbook playwright test

# Installs each package outside the checkout, and solves, proves and checks with it.
test-install: site
	@scripts/need browsers
	node tests/install/run.mjs

# Random programs of the rule language, beside peye.
test-differential: cli
	@scripts/need bench-peers
	python3 tests/differential/rules.py

# Options go in ARGS: make bench ARGS='--help'.
bench: build
	@scripts/need bench-peers
	node bench/run.mjs $(ARGS)

clean:
	cargo clean
	rm -rf dist pkg/generated pkg/types pkg/index.js pkg/*.wasm pkg/LICENSE www/generated
