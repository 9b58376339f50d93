# A tag such as v0.1.0 makes a draft release. docs/reference/installing.md has the steps around it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  binary:
    needs: ci
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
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
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "project(tlview VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: pipx run "cibuildwheel==3.*" --output-dir build/packages
        env:
          CIBW_CONFIG_SETTINGS: cmake.define.TLVIEW_VIEWER_URL=${{ vars.VIEWER_URL }}
      - name: Pack the wheel's binary for those who have no Python
        run: |
          name=$(basename build/packages/*.whl .whl)
          name=${name/-py3-none/}
          python -m zipfile -e build/packages/*.whl build/unpacked
          mv build/unpacked/*.data/data "build/$name"
          mv build/unpacked/*.data/scripts "build/$name/bin"
          chmod +x "build/$name"/bin/*
          tar -czf "build/packages/$name.tar.gz" -C build "$name"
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
