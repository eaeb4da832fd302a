"""myruns.py FIRST LAST: prints the three floors of each seed, and the stages of each floor."""

import json
import random
import sys

PILLARS = 1
WIDTH, HEIGHT = 31, 11


def make_floor(seed: int, floor: int) -> None:
    rng = random.Random(f"{seed} {floor}")
    cells = [["#"] * WIDTH for _ in range(HEIGHT)]

    def show(**stage: str) -> None:
        print(json.dumps({"seed": seed, "floor": floor, **stage, "rows": ["".join(row) for row in cells]}))

    def scatter(symbols: str, left: int, right: int) -> None:
        free = [(x, y) for y in range(HEIGHT) for x in range(left, right) if cells[y][x] == "."]
        for symbol in symbols:
            x, y = free.pop(int(rng.random() * len(free)))
            cells[y][x] = symbol

    for y in range(1, HEIGHT - 1):
        cells[y][1:-1] = "#".join(["." * 9] * 3)
    show(stage="rooms")
    for x in (10, 20):
        cells[1 + int(rng.random() * 9)][x] = "."
    scatter("<", 1, 10)
    scatter(">", 21, 30)
    show(stage="doors")
    scatter("#" * PILLARS, 11, 20)  # the bug: one may stand in front of a door
    show(stage="pillars")
    scatter("m" * floor + "pp", 11, 30)
    show()


for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
    for floor in (1, 2, 3):
        make_floor(seed, floor)
