"""Times HTTPS fetches on loopback, after Table 24 of the Picnic design document.

Every fetch makes a new connection and a full handshake. The CA and the leaf use the same
algorithm, so the server signs once and the client verifies twice.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from servers import nginx
from stack import Identity, Stack, argument_parser, script_stack

BASELINES = {
    "ECDSA P-256": "EC -pkeyopt group:P-256",
    "ML-DSA-44": "ML-DSA-44",
}
SETS = ["picnic-L1-FS", "picnic-L1-KKW"]
PAGE_SIZES = {"45 B": 45, "1 kB": 10**3, "10 kB": 10**4, "100 kB": 10**5, "1 MB": 10**6}
FETCHES = 30
HANDSHAKES = 200
IN_FLIGHT = 8


def measure(stack: Stack, ca: Identity, url: str) -> Iterator[float]:
    """Yields the seconds that curl takes to start and make a first fetch. Then those that it takes
    with more fetches after that one: in a row for each page, and last under load."""

    def seconds(size: int, more: int, *options: str) -> float:
        start = time.perf_counter()
        stack.fetch_many(ca, f"{url}/{size}", 1 + more, *options)
        return time.perf_counter() - start

    smallest = min(PAGE_SIZES.values())
    yield seconds(smallest, 0)
    yield from (seconds(size, FETCHES) for size in PAGE_SIZES.values())
    parallel = "--parallel", "--parallel-immediate", "--parallel-max", str(IN_FLIGHT)
    yield seconds(smallest, HANDSHAKES, *parallel)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="each figure is the best round's")
    parser.add_argument("--seconds", type=float, default=45, help="start no round after this")
    parser.add_argument("--set", action="append", help="a set to time; may be repeated")
    arguments = parser.parse_args()
    algorithms = BASELINES | {name: name for name in arguments.set or SETS}
    pages = {str(size): bytes(size) for size in PAGE_SIZES.values()}

    with script_stack(arguments) as stack, ExitStack() as running:
        sites = []
        for index, algorithm in enumerate(algorithms.values()):
            ca = stack.identity(f"ca{index}", algorithm)
            leaf = stack.identity(f"leaf{index}", algorithm, ca)
            sites.append((ca, running.enter_context(nginx(stack, leaf, pages)).url))

        # The algorithms take turns, so that a slow spell of the machine does not fall on one.
        deadline = time.monotonic() + arguments.seconds
        rounds: list[list[list[float]]] = []
        while not rounds or (len(rounds) < arguments.rounds and time.monotonic() < deadline):
            rounds.append([list(measure(stack, ca, url)) for ca, url in sites])

    print(f"Milliseconds per fetch, and handshakes per second: best of {len(rounds)} rounds\n")
    print_row("Signature", *PAGE_SIZES, "Handshakes/s")
    print_row("---", *["---:"] * (len(PAGE_SIZES) + 1))
    for name, *results in zip(algorithms, *rounds, strict=True):
        first, *pages_in_a_row, under_load = map(min, zip(*results, strict=True))
        fetches = (f"{1000 * (total - first) / FETCHES:.1f}" for total in pages_in_a_row)
        print_row(name, *fetches, f"{HANDSHAKES / (under_load - first):.0f}")


if __name__ == "__main__":
    main()
