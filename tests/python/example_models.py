"""What several test files use."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BT_BUILD", ROOT / "build/release"))
CONFIGS = ROOT / "configs"

Board = tuple[int, ...]


class Queens:
    def __init__(self, size: int = 8) -> None:
        self.size = size

    def root(self) -> Board:
        return ()

    def choices(self, s: Board) -> range:
        return range(self.size)

    def promising(self, s: Board, c: int) -> bool:
        return all(c != q and abs(c - q) != len(s) - i for i, q in enumerate(s))

    def apply(self, s: Board, c: int) -> Board:
        return (*s, c)

    def complete(self, s: Board) -> bool:
        return len(s) == self.size
