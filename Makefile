SUPPORTED := import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
OPENGL := libgl1 libglu1-mesa libgl1-mesa-dri libglx-mesa0 fontconfig

.PHONY: play test bench

play: .venv/installed
	@[ -z "$$DISPLAY" ] || .ci/system-packages $(OPENGL) libopenal1
	$(BIN)/python -m game play

test: .venv/installed-dev
	@.ci/system-packages $(OPENGL) xvfb xdotool redis-server
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

bench: .venv/installed-dev
	@.ci/system-packages $(OPENGL) xvfb xauth
	$(if $(DISPLAY),,$(if $(shell command -v apt-get),xvfb-run -a -s '-screen 0 1280x720x24')) $(BIN)/python -m benchmarks

$(BIN)/pip:
	@python3 -c 'import ensurepip' 2>/dev/null || .ci/system-packages python3-venv
	@$(MAKE) --no-print-directory .venv/pyvenv.cfg

.venv/pyvenv.cfg:
	@[ -n "$(PYTHON)" ] || { echo "This needs Python 3.11, 3.12 or 3.13. The README says how to get one." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
