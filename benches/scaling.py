#!/usr/bin/env python3
"""Print how time and memory grow from a workflow of 500 steps to one of 5,000. Linear growth is a ratio of 10.

scaling.py target/release/stepweave

Each figure is the median of five whole processes, in CPU time and peak memory. Needs GNU time.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

RUNS = 5
SIZES = (500, 5000)
COMMANDS = {
    "open": ["info", "work.xml"],
    "check": ["check", "work.xml"],
    "layout": ["layout", "work.xml", "--format", "json"],
    "save": ["fix", "work.xml", "-o", "saved.xml"],
}


def run_once(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds and megabytes. A child of Python would count Python's memory, so GNU time stands between."""
    timed = ["time", "--format", "%M", "--output", "peak.txt", *command]
    with subprocess.Popen(timed, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, int((folder / "peak.txt").read_text()) / 1024


def measure(command: list[str], steps: int) -> tuple[float, float]:
    generator = [sys.executable, str(Path(__file__).with_name("gen_workflow.py")), "flow", str(steps)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "work.xml").write_bytes(subprocess.check_output(generator))
        runs = [run_once(command, folder) for _ in range(RUNS)]
    return median(seconds for seconds, _ in runs), median(megabytes for _, megabytes in runs)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    program = str(Path(sys.argv[1]).resolve())
    for name, arguments in COMMANDS.items():
        (time, memory), (large_time, large_memory) = (measure([program, *arguments], steps) for steps in SIZES)
        print(
            f"{name}: {time:.3f} s to {large_time:.3f} s, ratio {large_time / time:.1f}; "
            f"{memory:.0f} MB to {large_memory:.0f} MB, ratio {large_memory / memory:.1f}"
        )


if __name__ == "__main__":
    main()
