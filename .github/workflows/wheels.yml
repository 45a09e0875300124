name: Test and build wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/lint

  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, python: "3.10" }
          - { runner: ubuntu-24.04-arm, python: "3.13" }
          - { runner: macos-15-intel, python: "3.13" }
          - { runner: macos-latest, python: "3.13" }
          - { runner: windows-latest, python: "3.13" }
          - { runner: windows-11-arm, python: "3.13" }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2014"
      - name: Test the wheel
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --group test dist/*.whl
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: scripts/smoke-test dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
