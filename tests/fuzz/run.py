"""Runs fuzz targets side by side, and reports what each did. Started by ./dev fuzz."""

import argparse
import os
import re
import subprocess
import sys
import time

from seeds import ROOT, SEED_BYTES, dictionary, seeds

BUILD = ROOT / "build/fuzz"
BINARY = BUILD / "tlview_fuzz"


def start(target: str, seconds: int) -> subprocess.Popen[bytes]:
    folder = BUILD / "targets" / target
    corpus = folder / "corpus"
    if not corpus.exists():
        corpus.mkdir(parents=True)
        for number, seed in enumerate(seeds(target)):
            (corpus / f"seed-{number}").write_bytes(seed[:SEED_BYTES])
    (folder / "words").write_text(dictionary(target))
    options = {
        "dict": folder / "words",
        "artifact_prefix": f"{folder}/",
        "max_total_time": seconds,
        "max_len": SEED_BYTES,
        "rss_limit_mb": 300,
        "timeout": 300,  # of wall time, which a busy machine stretches
        "print_final_stats": 1,
    }
    environment = os.environ | {
        "TLVIEW_FUZZ_TARGET": target,
        "ASAN_OPTIONS": "quarantine_size_mb=16:malloc_context_size=4:handle_abort=1",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    with (folder / "log").open("w") as log:
        flags = [f"-{name}={value}" for name, value in options.items()]
        return subprocess.Popen([BINARY, *flags, corpus], stderr=log, env=environment)


def main() -> int:
    known = subprocess.check_output(BINARY, text=True).split()
    parser = argparse.ArgumentParser(prog="./dev fuzz", epilog="Targets: " + ", ".join(known))
    parser.add_argument("targets", nargs="*", help="all by default")
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(known):
        parser.error(f"no target is called {unknown.pop()}")

    os.nice(19)
    running = {}
    for target in arguments.targets or known:
        process = start(target, arguments.seconds)
        running[process.pid] = target, time.monotonic(), process
    print(f"{'Target':12} {'Executions':>10} {'Wall s':>7} {'CPU s':>7}", flush=True)
    has_found = False
    while running:
        pid, status, usage = os.wait4(-1, 0)
        target, began, _ = running.pop(pid)
        log = BUILD / "targets" / target / "log"
        counted = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
        print(
            f"{target:12} {int(counted[1]) if counted else 0:10} {time.monotonic() - began:7.0f}",
            f"{usage.ru_utime + usage.ru_stime:7.1f}",
            f"FOUND A FAULT: see {log}" if status else "",
            flush=True,
        )
        has_found |= status != 0
    return int(has_found)


if __name__ == "__main__":
    sys.exit(main())
