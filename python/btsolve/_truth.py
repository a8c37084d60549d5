"""Keeps Python and NumPy from turning a constraint into a plain True or False.

An expression calls these when it is asked for its truth, and for its hash.
"""

import opcode
import sys
from types import FrameType

_MEMBERSHIP = opcode.opmap["CONTAINS_OP"]

# The identities of the models for which a NoTruthValue never reached the program.
silenced: set[int] = set()
SILENCED = ("NumPy has turned a comparison of arrays of variables into a plain True or False; "
            "write btsolve.array(a) == b, which gives a constraint for each item")


def _instruction(frame: FrameType) -> tuple[int, int]:
    return id(frame), frame.f_lasti


class NoTruthValue(TypeError):
    """NumPy 1 catches any error in == or != on an array, and answers False or True instead. That
    shows here as the error being freed by the very instruction that raised it."""

    identity = 0
    raised_at = (0, 0)

    def __del__(self) -> None:
        frame = sys._getframe().f_back
        if frame and self.__traceback__ is None and _instruction(frame) == self.raised_at:
            silenced.add(self.identity)


def no_truth_value(identity: int) -> NoTruthValue:
    error = NoTruthValue(
        "a constraint is neither true nor false until the model is solved. For 0 <= x <= 5 write "
        "(0 <= x) & (x <= 5); for and, or and not write &, | and ~; for `if a` write "
        "model.add(a.implies(b)), or ask solution[a]; for max, min, all, any and `in` write "
        "btsolve.maximum, minimum, all_of, any_of and member; to compare a list or a NumPy array "
        "item by item, write btsolve.array(items) == other")
    if frame := sys._getframe().f_back:
        error.identity, error.raised_at = identity, _instruction(frame)
    return error


def refuse_membership() -> None:
    """`x in {1, 2}` asks only for the hash of x, which is also what makes x the key of a dict."""
    frame = sys._getframe().f_back
    if frame and frame.f_code.co_code[frame.f_lasti] == _MEMBERSHIP:
        raise TypeError(
            "`in` cannot work on an expression. For the constraint that x has one of some values, "
            "write btsolve.member(x, values); to see if the variable itself is a key of a dict, "
            "write table.get(x) is not None")
