SUPPORTED := import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)
HAS_HEADERS := import os, sys, sysconfig; sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))
BIN := .venv/bin
WHEEL ?= .
SPREAD := -q --maxprocesses 4 --dist worksteal
CORES_AND_ONE := import os; print(os.cpu_count() + 1)
OPENGL := libgl1 libglu1-mesa libgl1-mesa-dri libglx-mesa0 fontconfig
SOUND := pulseaudio pulseaudio-utils espeak-ng

# Without bytecode, each of the many processes that the checks start compiles all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-sources wheel test-compiled bundle bench

play: .venv/installed
	@[ -z "$$DISPLAY" ] || .ci/system-packages $(OPENGL)
	$(BIN)/python -m game play

test: .venv/installed-dev
	@.ci/system-packages $(OPENGL) $(SOUND) xvfb xdotool x11-xkb-utils iproute2 nftables redis-server postgresql gcc libc6-dev
	@$(BIN)/python -c '$(HAS_HEADERS)' || .ci/system-packages python3-dev
	@$(MAKE) --no-print-directory --jobs 2 test-sources wheel
	@$(MAKE) --no-print-directory --old-file wheel test-compiled

test-sources: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest $(SPREAD) -n auto

wheel: .venv/installed-dev
	rm -rf build
	nice $(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build .

# The wheel is unpacked beside a copy of the tests, so that nothing can come from the sources instead.
# One more worker than cores uses the time in which others wait for real processes, as the build does above.
test-compiled: wheel
	$(BIN)/python -m zipfile --extract build/*.whl build/wheel
	cp -Rp benchmarks building docs tests *.md pyproject.toml build/wheel
	cd build/wheel && ../../$(BIN)/python -m game --version | grep compiled
	$(BIN)/python -m tests.transcripts > build/interpreted.txt & \
		cd build/wheel && ../../$(BIN)/python -m tests.transcripts > ../compiled.txt && wait $$!
	diff build/interpreted.txt build/compiled.txt
	cd build/wheel && ../../$(BIN)/pytest $(SPREAD) -n $$(../../$(BIN)/python -c '$(CORES_AND_ONE)') -m 'not window'

# In a venv of its own, where the game is installed as a wheel and so is compiled. WHEEL=FILE takes one that is built.
bundle: | $(BIN)/pip
	@.ci/system-packages binutils gcc libc6-dev
	@$(BIN)/python -c '$(HAS_HEADERS)' || .ci/system-packages python3-dev
	$(BIN)/python -m venv --clear build/bundle
	build/bundle/bin/pip install --quiet --disable-pip-version-check '$(WHEEL)[bundle]'
	build/bundle/bin/python -m building.bundle

bench: .venv/installed-dev
	@.ci/system-packages $(OPENGL) $(SOUND) xvfb xauth redis-server postgresql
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
