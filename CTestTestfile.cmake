# Lets a bare `ctest` here run the tests of the release preset.
subdirs(build/native)
