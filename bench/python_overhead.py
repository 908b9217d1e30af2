"""Times the installed Python package beside the Rust API, and prints a Markdown table.

    cargo build --release -p picnic-bench -p picnic-c
    pip install .
    python bench/python_overhead.py

The two take turns on a message of 32 bytes, and each figure is the fastest call seen.
"""

import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from picnic_signatures import PrivateKey

SET, MESSAGE = "picnic-L1-full", bytes(32)  # The fastest set, where overhead shows most.
TURNS, SECONDS = 30, 0.25
BUILT = Path(__file__).resolve().parents[1] / "target" / "release"


def fastest(call: Callable[[], object]) -> float:
    """The least time of `call`, in microseconds."""
    times, end = [], time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        call()
        times.append(time.perf_counter() - start)
    return min(times) * 1e6


def python_times() -> tuple[float, float]:
    key = PrivateKey.generate(SET)
    public, signature = key.public_key(), key.sign(MESSAGE)
    return fastest(lambda: key.sign(MESSAGE)), fastest(lambda: public.verify(signature, MESSAGE))


def rust_times() -> tuple[float, float]:
    """The first column of `picnic-bench peer`. It needs some libpicnic, so it is given ours."""
    command = [f"{BUILT}/picnic-bench", "peer", f"{BUILT}/libpicnic.so"]
    table = subprocess.check_output([*command, f"--set={SET}", f"--seconds={SECONDS}"], text=True)
    sign, verify = re.findall(rf"{SET} *\| *(\d+) / (\d+)", table)[0]
    return float(sign), float(verify)


def main() -> None:
    turns = [(rust_times(), python_times()) for _ in range(TURNS)]
    print(f"| {SET} | Rust, µs | Python, µs |\n|---|--:|--:|")
    for i, operation in enumerate(["Sign", "Verify"]):
        rust, python = (min(turn[side][i] for turn in turns) for side in (0, 1))
        print(f"| {operation} | {rust:.0f} | {python:.0f} |")


if __name__ == "__main__":
    main()
