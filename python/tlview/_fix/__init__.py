"""The parts of `tlview fix` that need Python: edits, the probe in each run, and comparison."""
