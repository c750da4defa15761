name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" }
          - { os: ubuntu-24.04, python: "3.14" }
          - { os: macos-15, python: "3.13" }
          - { os: windows-2025, python: "3.13" }
    steps:
      - uses: actions/checkout@v5
        with:
          # One test installs from the checkout's git URL.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # The runners have Firefox and geckodriver, but only Linux has both on PATH.
      - if: runner.os == 'macOS'
        run: echo /Applications/Firefox.app/Contents/MacOS >> "$GITHUB_PATH"
      - if: runner.os == 'Windows'
        run: printf '%s\n' 'C:\Program Files\Mozilla Firefox' "$GECKOWEBDRIVER" >> "$GITHUB_PATH"
      - name: Let tests take the network from a command
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: python build.py test
      # On macOS, PyPI's torch comes without CUDA's gigabytes.
      - if: runner.os == 'macOS'
        run: python build.py test --finetune

  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python build.py lint
