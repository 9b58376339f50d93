"""Starts the recorder in a program that `tlview record --ops` runs."""
