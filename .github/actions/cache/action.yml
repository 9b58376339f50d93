name: Cache
description: Keeps the tools that ./dev installs, and compiled objects, between runs.

runs:
  using: composite
  steps:
    # Keys name the job because each installs only the tools it needs.
    - uses: actions/cache@v5
      with:
        path: ~/.cache/tlview/*-*
        key: tools-${{ github.job }}-${{ hashFiles('.ci/environments/*', '.ci/*.sh', 'cmake/*') }}
    - uses: actions/cache@v5
      with:
        path: ~/.cache/tlview/ccache
        key: ccache-${{ github.job }}-${{ github.sha }}
        restore-keys: ccache-
