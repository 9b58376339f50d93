name: Source
description: Unpacks the sdist here, and sets up Python, Ninja and a compiler to build it with.

runs:
  using: composite
  steps:
    - uses: actions/download-artifact@v5
      with:
        name: packages-sdist
    - run: tar -xf tlview-*.tar.gz --strip-components 1
      shell: bash
    - uses: actions/setup-python@v6
      with:
        python-version: "3.13"
    - run: python -m pip install ninja
      shell: bash
    - if: runner.os == 'Windows'
      id: msys2
      uses: msys2/setup-msys2@v2
      with:
        msystem: ucrt64
        pacboy: gcc:p
    - name: Use MinGW, whose runtime is linked in and so joins the notices
      if: runner.os == 'Windows'
      shell: bash
      env:
        MINGW: ${{ steps.msys2.outputs.msys2-location }}/ucrt64
      run: |
        echo "$MINGW/bin" >>"$GITHUB_PATH"
        printf 'CC=gcc\nCXX=g++\nCMAKE_GENERATOR=Ninja\n' >>"$GITHUB_ENV"
        cat "$MINGW"/share/licenses/{crt,winpthreads}/* >>build/site/notices.txt
