# A tag such as v0.1.0 makes a draft release. docs/installing.md has the steps around it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The page and the libraries' source are the same for every system.
  page:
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
      - run: tar -chf page.tar build/{standalone,site/notices.txt,deps/{include,zlib,xz/src,zstd/lib,simdjson/singleheader}}
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: page.tar

  binary:
    needs: page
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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: page
      - run: tar -xf page.tar
      - if: runner.os == 'Linux'
        run: echo /opt/python/cp313-cp313/bin >>"$GITHUB_PATH"
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: gcc:p ninja:p
      - name: Use MinGW, whose runtime is linked in and so joins the notices
        if: runner.os == 'Windows'
        env:
          MINGW: ${{ steps.msys2.outputs.msys2-location }}/ucrt64
        run: |
          echo "$MINGW/bin" >>"$GITHUB_PATH"
          printf 'CC=gcc\nCXX=g++\nCMAKE_GENERATOR=Ninja\n' >>"$GITHUB_ENV"
          cat "$MINGW"/share/licenses/{crt,winpthreads}/* >>build/site/notices.txt
      - run: |
          cmake -S . -B build/native -DCMAKE_BUILD_TYPE=Release -DTLVIEW_VIEWER_URL="$VIEWER_URL"
          cmake --build build/native --target tlview --parallel 4
          python .ci/package/pack.py build/native build/packages
          python .ci/package/try_wheel.py build/packages/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: build/packages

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
