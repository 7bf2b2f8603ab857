"""What a second core gains, and what a run holds in memory: python benchmarks/simulation.py

Run it on an idle machine. Two workers are timed from a cold start.
"""

import gc
import time
import tracemalloc

import wwnb

NAME, GAMES = "galicia-1914", 60


def seconds(workers):
    start = time.perf_counter()
    rows = wwnb.simulate(NAME, GAMES, "historical", workers=workers, progress=False)
    return time.perf_counter() - start, rows


def peak(games):
    """Bytes, in the process that asks and that also plays."""
    gc.collect()
    tracemalloc.start()
    wwnb.compare("tannenberg-1914", {"Passive": {}}, games, "passive", workers=1, progress=False)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def main():
    (one, alone), (two, shared) = seconds(1), seconds(2)
    print(f"{GAMES} games: {one:.0f} s on one core, {two:.0f} s on two: {one / two:.2f} times.")
    print("The games are the same." if alone.equals(shared) else "THE GAMES DIFFER.")
    peak(2)
    few, many = peak(150), peak(750)
    print(f"Peak memory: {few / 1e6:.1f} MB for 150 games and {many / 1e6:.1f} MB for 750,")
    print(f"or {(many - few) / 600 / 1000:.1f} kB for each game more.")


if __name__ == "__main__":
    main()
