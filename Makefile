PYTHON ?= python3
PY := .venv/bin/python
PYTEST := $(PY) -m pytest -n 2 --dist loadgroup
READY := .venv/.ready

.PHONY: setup demo test test-long test-slow bench docs lint lock

setup: $(READY)
	@$(PY) -m compileall -q worldseq flows tasks campaigns verification simulator

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(PY) -m pip install --quiet --no-deps -r requirements.lock
	$(PY) -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: setup
	.venv/bin/worldseq demo

test: setup
	$(PYTEST)

test-long: setup
	$(PYTEST) -m "long and not slow"

test-slow: setup
	$(PYTEST) -m slow

bench: setup
	@$(PY) -m benchmarks $(if $(QUICK),--quick) $(ONLY)

docs: $(READY)
	NO_MKDOCS_2_WARNING=1 $(PY) -m mkdocs build
	@echo "To read and search it: $(PYTHON) -m http.server --bind 127.0.0.1 --directory site"

lint: $(READY)
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	.venv/bin/lint-imports

# Needs uv on the PATH.
lock:
	echo '# Exact versions for development and CI. Refresh with `make lock`.' > requirements.lock
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev pyproject.toml >> requirements.lock
