"""The inputs of a plugin: files, folders, open files and text."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import IO, Any, NamedTuple, Optional, Union

from ._native import KeywordError

FilePath = Union[str, "os.PathLike[str]"]
Source = Union[FilePath, IO[str], IO[bytes]]
Text = Union[str, bytes]


class Input(NamedTuple):
    name: Optional[str]
    content: Union[bytes, Callable[[int], bytes], None]  # or a function that reads some of it
    is_decoded: bool = False  # it was a str, so it is now UTF-8 whatever `encoding` says


def whole_input(source: Optional[Source], text: Optional[Text]) -> Input:
    name = None
    if source is not None and text is not None:
        raise KeywordError("give input or text, not both")
    if isinstance(source, (str, os.PathLike)):
        name = os.fsdecode(source)
        text = sys.stdin.buffer.read() if source == "-" else _read(name)
    elif source is not None:
        if not hasattr(source, "read"):
            raise TypeError("input must be a path or an open file; for several, use solve_each; "
                            "for what a file would hold, use text=")
        text = source.read()
    if isinstance(text, str):
        return Input(name, text.encode(errors="surrogateescape"), True)
    if text is not None and not isinstance(text, (bytes, bytearray)):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    return Input(name, None if text is None else bytes(text))


def sources_of(given: Union[Source, Iterable[Source], None]) -> list[Optional[Source]]:
    """A folder stands for its files, in the order of their names and without hidden ones."""
    if isinstance(given, (str, os.PathLike)):
        if not os.path.isdir(given):
            return [given]
        files = sorted(entry.path for entry in os.scandir(given)
                       if entry.is_file() and not entry.name.startswith("."))
        if not files:
            raise ValueError(f"{os.fsdecode(given)}: the folder holds no file")
        return list(files)
    thing: Any = given
    if given is None or hasattr(given, "read") or isinstance(given, bytes):
        return [thing]
    return [source for item in thing for source in sources_of(item)]


def _read(name: str) -> bytes:
    if "\n" in name:
        raise ValueError("input is the name of a file; for what a file would hold, use text=")
    with open(name, "rb") as file:
        return file.read()
