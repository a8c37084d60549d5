"""Passes what a search logs to `logging`."""

import logging
import os
from typing import Any, Optional

LOGGER = logging.getLogger("btsolve")
_LEVELS = {"trace": logging.DEBUG, "debug": logging.DEBUG, "info": logging.INFO,
           "warn": logging.WARNING, "warning": logging.WARNING, "error": logging.ERROR,
           "off": logging.CRITICAL}


class Log:
    """`level` and `file` are the keywords log_level and log_file. `place` is the input's name."""

    def __init__(self, level: Any, file: Optional[str], place: str) -> None:
        self._least = _LEVELS.get(str(level).lower(), 0)
        if not self._least:
            raise ValueError(f"log_level is {level!r}; expected debug, info, warn, error or off")
        self._file = None if file is None else os.path.abspath(file)
        self._place = place

    def wants_notes(self) -> bool:
        return self._least <= logging.INFO and (
            self._file is not None or LOGGER.isEnabledFor(logging.INFO))

    def __call__(self, is_warning: bool, text: str) -> None:
        level = logging.WARNING if is_warning else logging.INFO
        if level < self._least:
            return
        if self._place and text.startswith("line "):
            text = f"{self._place}:{text.removeprefix('line ')}"
        LOGGER.log(level, "%s", text)
        if self._file is not None:
            with open(self._file, "a", encoding="utf-8") as file:
                print(f"{logging.getLevelName(level).lower()}: {text}", file=file)
