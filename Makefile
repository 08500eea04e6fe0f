# Each target makes .venv and installs what it needs. Only Python and a C compiler are assumed.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CYTHON := $(shell find src/wordgames/_core -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi')
CORE := $(CYTHON) $(shell find src/wordgames/_core -name '*.h')

# Many tests start a new Python, which would otherwise compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick test-floors lint docs check-install sanitize bench studies pdf clean

run: .venv/.built
	$(BIN)/wordgames ghost advise --players 3 gho

test: .venv/.built .venv/.group-test
	$(BIN)/pytest --numprocesses auto $(TEST_FLAGS)

# Test the library alone, and leave out the tests marked slow.
test-quick: .venv/.built .venv/.group-test
	WORDGAMES_DATA=none $(BIN)/pytest --quiet -rfE --numprocesses auto -m "not slow" \
		tests/lexicon tests/ghost tests/scrabble tests/test_public_api.py

# Test with the lowest version of each library that pyproject.toml allows.
test-floors: .venv/.built
	scripts/test_floors.sh $(BIN)/python

lint: .venv/.built .venv/.group-test .venv/.group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pydoclint src
	$(BIN)/lint-imports --no-logo --no-cache
	@echo cython-lint
	@PATH="$(BIN):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy
	$(BIN)/stubtest --concise --allowlist tests/stubtest_allowlist.txt wordgames._core

docs: .venv/.built .venv/.group-docs
	$(BIN)/mkdocs build --strict --quiet

# Build the sdist and from it the wheel, and run the main job from a fresh install.
check-install: .venv/.group-package
	scripts/check_install.sh $(BIN)/python

# Run the core's tests under AddressSanitizer and UBSan, on Linux.
sanitize: .venv/.built .venv/.group-test
	scripts/sanitize.sh $(BIN)/python

bench: .venv/.built .venv/.group-test .venv/.group-bench
	$(BIN)/pytest benchmarks

studies: .venv/.built .venv/.group-test
	$(BIN)/wordgames bench --out build/studies

# Write caching.pdf, scaling.pdf and technical.pdf, all in build/studies.
pdf: studies
	$(BIN)/python -m scripts.markdown_to_pdf docs/technical.md build/studies/technical.pdf

clean:
	rm -rf .venv build dist site src/*.egg-info
	find src -name '*.so' -delete

.venv/.created:
	$(PYTHON) -m venv .venv
	$(PIP) "pip>=25.1"
	touch $@

# An isolated build would install Cython afresh, and so translate and compile every extension again.
.venv/.built: .venv/.group-package pyproject.toml setup.py $(CORE)
	$(PIP) --no-build-isolation --editable .
	touch $@

# Most modules of these tools are never imported, so pip does not compile them to bytecode.
.venv/.group-%: .venv/.created pyproject.toml
	$(PIP) --no-compile --group $*
	touch $@
