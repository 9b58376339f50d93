name: CI

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call: # by Release

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/cache
      - run: .ci/run

  exhaustive:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: ./dev test --all

  platforms:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Ubuntu forbids the user namespace in which the old root file system is entered.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev platforms

  # The sdist carries the page, which is the same for every system.
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/cache
      - run: ./dev build site
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-sdist
          path: dist

  systems:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          sparse-checkout: .github
      - uses: ./.github/actions/source
      - run: python -m pip install jsonschema pytest
      - run: cmake --preset release -DTLVIEW_PORTABLE=ON && cmake --build --preset release
      - run: ctest --preset release
      - run: python -m pytest tests/cli/test_{portable,ground_truth,contract,threads}.py
        env:
          PYTHONUTF8: 1
