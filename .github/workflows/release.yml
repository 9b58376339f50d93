# A tag such as v0.1.0 makes a draft release. docs/installing.md has the steps around it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The sdist carries the page, which is the same for every system.
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "project(tlview VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: ./dev build site
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-sdist
          path: dist

  binary:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old glibc, so that the wheel suits old distributions too.
          - os: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - os: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
          - os: macos-15
          - os: windows-2025
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
      VIEWER_URL: ${{ vars.VIEWER_URL }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages-sdist
      - run: tar -xf tlview-*.tar.gz --strip-components 1
      - if: runner.os == 'Linux'
        run: echo /opt/python/cp313-cp313/bin >>"$GITHUB_PATH"
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ninja
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: gcc:p
      - name: Use MinGW, whose runtime is linked in and so joins the notices
        if: runner.os == 'Windows'
        env:
          MINGW: ${{ steps.msys2.outputs.msys2-location }}/ucrt64
        run: |
          echo "$MINGW/bin" >>"$GITHUB_PATH"
          printf 'CC=gcc\nCXX=g++\nCMAKE_GENERATOR=Ninja\n' >>"$GITHUB_ENV"
          cat "$MINGW"/share/licenses/{crt,winpthreads}/* >>build/site/notices.txt
      - name: Build, test and pack the tarball
        run: |
          cmake --preset release -DTLVIEW_PORTABLE=ON -DTLVIEW_VIEWER_URL="$VIEWER_URL"
          cmake --build --preset release
          ctest --preset release
          cpack --config build/native/CPackConfig.cmake -B build/packages
      - run: python -m pip wheel . -w build/packages -Ccmake.define.TLVIEW_VIEWER_URL="$VIEWER_URL"
      - if: runner.os == 'Linux'
        run: auditwheel repair -w build/packages build/packages/*.whl && rm build/packages/*-linux_*.whl
      - run: python tests/cli/try_wheel.py build/packages/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: build/packages/tlview-*

  draft:
    if: github.ref_type == 'tag'
    needs: binary
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
