# This has been checked with actionlint, and has never run.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Everything, as root, since some tests make networks of their own
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" make test
      - name: The tests that need no window, since these runners have no OpenGL 3.3
        if: runner.os != 'Linux'
        run: |
          python -m pip install --editable '.[dev]'
          python -m pytest -q -n auto -m 'not window'

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library as new as the one that it was built with, so that system is an old one.
        system: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Build the wheel, and check that it is compiled
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install "$(echo dist/*.whl)[bundle]"
          fruit-ninjas --version | grep compiled
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ runner.os }}-${{ matrix.python }}
          path: dist/*.whl
          if-no-files-found: error
      - name: Build the bundle, and have bots play a round on its server
        if: matrix.python == '3.13'
        run: |
          python -m building.bundle
          program=dist/fruit-ninjas/fruit-ninjas
          if [ "$RUNNER_OS" = Windows ]; then program=$program.com; fi
          "$program" --version | grep compiled
          "$program" server --bind 127.0.0.1 --no-announce --rounds 1 --seconds 5 &
          sleep 10
          "$program" bot --host 127.0.0.1 --count 2
          wait $!
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.13'
        with:
          name: bundle-${{ runner.os }}
          path: |
            dist/fruit-ninjas-*.zip
            dist/fruit-ninjas-*.tar.gz
          if-no-files-found: error
