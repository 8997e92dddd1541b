"""Loads the user's file as a module, with LeetCode's imports, and calls it."""

# ruff: noqa: S102, BLE001 (running any code, and reporting any crash, is the job)

import inspect
import os
import sys
import traceback
import types
from typing import Any, NoReturn

FILE = "queen_user.py"
MODULES = """string, re, datetime, collections, heapq, bisect, copy, math, random, \
    statistics, itertools, functools, operator, io, sys, json, builtins"""


def give_up(message: str) -> NoReturn:
    os.write(2, message.encode(errors="replace"))
    os.write(3, b"unfit\n")
    os._exit(1)


def load() -> dict[str, Any]:
    try:
        with open(FILE, encoding="utf-8") as file:
            code = compile(file.read(), FILE, "exec")
    except (SyntaxError, ValueError) as error:
        give_up("".join(traceback.format_exception_only(type(error), error)))
    scope = vars(sys.modules.setdefault("solution", types.ModuleType("solution")))
    for module in MODULES.split(","):
        exec(f"from {module} import *", scope)
    exec(f"import {MODULES}\nfrom typing import *", scope)
    sys.path.append(os.environ["QUEEN_ORIGIN"])
    stdin = os.dup(0)
    try:
        exec(code, scope)
    except (Exception, SystemExit) as error:
        # A main with no guard may exit, or fail for want of input. Neither is a fault.
        has_read = os.lseek(stdin, 0, os.SEEK_CUR) > 0
        if "Solution" not in scope or not (has_read or isinstance(error, SystemExit)):
            raise
    return scope


def main() -> None:
    with open("positions", "rb") as file:
        numbers = iter(file.read())
    scope = load()
    try:
        solution = scope["Solution"]
        inspect.signature(solution().minMovesToCaptureTheQueen).bind(*range(6))
    except KeyError:
        give_up("there is no class Solution")
    except (AttributeError, TypeError) as error:
        give_up(str(error))
    write = os.write
    write(3, b"ready\n")
    for a, b, c, d, e, f in zip(*[numbers] * 6):
        answer = solution().minMovesToCaptureTheQueen(a, b, c, d, e, f)
        if type(answer) is int:
            write(3, b"%d\n" % answer)
        else:
            write(3, b" ".join(ascii(answer).encode().split()) + b"\n")
    os._exit(0)


try:
    main()
except Exception as crash:
    frames = crash.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(crash), crash, frames, file=sys.__stderr__)
    os._exit(1)
