"""Runs a shell command on a terminal, presses Ctrl-C once a text appears, and prints all of it."""

import os
import pty
import signal
import sys


def main(text: str, command: str) -> None:
    child, terminal = pty.fork()
    if child == 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.execvp("bash", ["bash", "-c", command])
    shown = b""
    pressed = False
    try:
        while chunk := os.read(terminal, 4096):
            shown += chunk
            if not pressed and text.encode() in shown:
                pressed = True
                os.write(terminal, b"\x03")
    except OSError:
        pass  # this is how Linux tells that the terminal has closed
    sys.stdout.buffer.write(shown)


if __name__ == "__main__":
    main(*sys.argv[1:])
