"""Reads RLE and macrocell files a second way, so that gridrule's own readers do not judge its writers."""

import re

Cells = dict[tuple[int, int], int]


def generation_of(text: str) -> int:
    found = re.search(r"^#(?:CXRLE.*Gen=|G )(\d+)", text, re.MULTILINE)
    return int(found[1]) if found else 0


def rle_cells(text: str) -> Cells:
    position = re.search(r"^#CXRLE Pos=(-?\d+),(-?\d+)", text, re.MULTILINE)
    left, y = (int(position[1]), int(position[2])) if position else (0, 0)
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x "))).split("!")[0]
    x = left
    cells: Cells = {}
    for digits, prefix, letter in re.findall(r"(\d*)([p-y]?)([A-Xbo.$])", body):
        count = int(digits or 1)
        if letter == "$":
            x, y = left, y + count
            continue
        if letter not in "b.":
            state = 1 if letter == "o" else ord(letter) - ord("@") + 24 * (ord(prefix or "o") - ord("o"))
            cells.update({(x + i, y): state for i in range(count)})
        x += count
    return cells


def at_origin(cells: Cells) -> Cells:
    left = min((x for x, _ in cells), default=0)
    top = min((y for _, y in cells), default=0)
    return {(x - left, y - top): state for (x, y), state in cells.items()}


class Squares:
    """Gives one number to macrocell files of one kind that have the same cells in the same place."""

    def __init__(self) -> None:
        self.numbers: dict[tuple, int] = {}

    def number(self, level: int, parts: tuple) -> int:
        return self.numbers.setdefault((level, parts), len(self.numbers) + 1) if any(parts) else 0

    def of_file(self, text: str) -> int:
        known = [0]
        level, parts = 4, (0, 0, 0, 0)
        for line in text.splitlines()[1:]:
            if line.startswith((".", "*", "$")):
                known.append(self.number(0, tuple(row.rstrip(".") for row in line.rstrip("$.").split("$"))))
            elif not line.startswith("#"):
                level, *children = map(int, line.split())
                parts = tuple(children if level == 1 else (known[child] for child in children))
                known.append(self.number(level, parts))
        # A root may have any amount of empty space around it.
        for inner in range(level, 64):
            parts = tuple(self.number(inner, tuple(part if place == 3 - which else 0 for place in range(4)))
                          for which, part in enumerate(parts))
        return self.number(64, parts)
