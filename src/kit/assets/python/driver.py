"""Loads the user's file as a module, with what LeetCode supplies, and calls it."""

# ruff: noqa: S102, BLE001 (running any code, and reporting any crash, is the job)

import __future__

import _thread
import ast
import contextlib
import faulthandler
import gc
import os
import shutil
import sys
import time
import traceback
import types
from typing import Any, NoReturn

import queen_kit_newer as newer
import queen_kit_python2 as python2
import queen_kit_version as version

RUN_FOLDER = os.path.dirname(os.getcwd())
ORIGIN = os.environ["QUEEN_ORIGIN"]
FILE = os.path.join(os.path.dirname(RUN_FOLDER), "queen_user.py")
STACK_BYTES = 255 << 20
# LeetCode imports these, and all that is in them. A later one hides an earlier one's names.
MODULES = (
    "string",
    "re",
    "datetime",
    "collections",
    "heapq",
    "bisect",
    "copy",
    "math",
    "random",
    "statistics",
    "itertools",
    "functools",
    "operator",
    "io",
    "sys",
    "json",
    "builtins",
)
END_OF_LOADING = b"\x1e"
MAX_CRASH_CHARACTERS = 10_000
SORTED = ("sortedcontainers", "SortedList", "SortedKeyList", "SortedDict", "SortedSet")
with open(FILE, encoding="utf-8") as copy:
    SOURCE = copy.read()
is_python_2 = False  # Until `compile_file` has read the file.


def tell(tag: str, message: str) -> None:
    lines = "".join(f"{tag} {line}\n" for line in message.splitlines())
    with open(os.path.join(RUN_FOLDER, "messages"), "ab") as file:
        file.write(lines.encode(errors="replace"))


def give_up(tag: str, message: str) -> NoReturn:
    tell(tag, message)
    os._exit(1)


def users_frames(crash: BaseException) -> list[types.TracebackType]:
    """The frames from the first that is not the driver's own."""
    entry = crash.__traceback__
    while entry and entry.tb_frame.f_globals is globals():
        entry = entry.tb_next

    frames = []
    while entry:
        frames.append(entry)
        entry = entry.tb_next
    return frames


def describe(crash: BaseException) -> str:
    """It has only the last frames, since an endless recursion leaves half a million."""
    frames = users_frames(crash)[-20:]
    start = frames[0] if frames else None
    return "".join(traceback.format_exception(type(crash), crash, start, chain=False))


def what_was_thrown(crash: BaseException) -> str:
    return "".join(traceback.format_exception_only(type(crash), crash))


def give_up_if_from_version(crash: BaseException, text: str) -> None:
    """For an error that LeetCode's Python may not have given."""
    advice = newer.explain(what_was_thrown(crash)[:MAX_CRASH_CHARACTERS])
    if advice:
        give_up("NoVerdict", advice)

    if is_python_2 and python2.may_be_python_3s(crash, SOURCE):
        cause = "this error may be Python 3's, which runs the file in place of 2.7"
        give_up("NoVerdict", f"cannot tell: {cause}\n{text}{python2.NOTE}")


def leetcodes_scope() -> dict[str, Any]:
    """The globals of the user's module, with what LeetCode imports for it."""
    module = types.ModuleType("queen_user")
    sys.modules["queen_user"] = module

    scope = vars(module)
    for name in MODULES:
        exec(f"from {name} import *", scope)
    exec(f"import os, {', '.join(MODULES)}\nfrom typing import *", scope)
    return scope


def tell_version(novelty: "str | None") -> bool:
    """For a file in Python 2's starter. Returns whether it is judged as Python 2."""
    if novelty:
        tell("Note", f"It was judged as Python 3, since 2.7 lacks {novelty}.")
    else:
        tell("Note", python2.NOTE)
    return not novelty


def refuse_syntax(error: Exception) -> NoReturn:
    text = what_was_thrown(error)
    give_up_if_from_version(error, text)
    give_up("Error", text)


def compile_file(scope: dict[str, Any]) -> tuple[ast.Module, types.CodeType]:
    global is_python_2
    try:
        tree = ast.parse(SOURCE, FILE)
    except (SyntaxError, ValueError) as error:
        if version.has_python_2_starter_in_text(SOURCE):
            is_python_2 = tell_version(version.first_novelty_in_text(SOURCE))
        refuse_syntax(error)

    if version.has_python_2_starter(tree):
        is_python_2 = tell_version(version.first_novelty(tree, scope))
    if is_python_2:
        python2.rewrite(tree)

    # From 3.14 on, as on LeetCode, annotations are not evaluated until someone asks.
    flags = __future__.annotations.compiler_flag if sys.version_info < (3, 14) else 0
    try:
        return tree, compile(tree, FILE, "exec", flags)
    except (SyntaxError, ValueError) as error:
        refuse_syntax(error)


def load() -> dict[str, Any]:
    scope = leetcodes_scope()
    tree, code = compile_file(scope)

    if any(name in SOURCE for name in SORTED):
        with contextlib.suppress(ImportError):
            exec("import sortedcontainers\nfrom sortedcontainers import *", scope)
    if is_python_2:
        python2.supply(scope)
    scope["__file__"] = shutil.copyfile(FILE, os.path.abspath("queen_user.py"))

    sys.path = sys.path[1:] + [ORIGIN]  # The first is this file's folder.
    sys.setrecursionlimit(550_000)
    # At the usual rate, full collections would take seconds of so deep a recursion.
    gc.set_threshold(700, 10, 1000)

    class_lines = [node.lineno for node in version.solution_classes(tree)]
    run_module(code, scope, class_lines)
    tell_of_second_class(scope, class_lines)
    tell_of_own_imports()
    return scope


def run_module(
    code: types.CodeType, scope: dict[str, Any], class_lines: list[int]
) -> None:
    """A main with no guard may exit, or fail for want of input. Neither is a fault."""
    stdin = os.dup(0)
    try:
        exec(code, scope)
    except (Exception, SystemExit) as error:
        has_read = os.lseek(stdin, 0, os.SEEK_CUR) > 0
        if not has_read and not isinstance(error, SystemExit):
            raise

        line = traceback.extract_tb(error.__traceback__, 2)[1].lineno or 1
        if "Solution" not in scope or any(start >= line for start in class_lines):
            raise

        tell("Unpasteable", "code outside the class that reads input or exits")
        tell("CutShort", str(line))


def tell_of_second_class(scope: dict[str, Any], class_lines: list[int]) -> None:
    if len(class_lines) < 2:
        return

    lines = f"on line {class_lines[-1]}, hides the one on line {class_lines[-2]}"
    if not hasattr(scope.get("Solution"), "minMovesToCaptureTheQueen"):
        give_up("Error", f"A second `class Solution`, {lines}.")
    tell("Hint", f"A second `class Solution`, {lines}.")


def tell_of_own_imports() -> None:
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    if any(os.path.dirname(str(file)) == os.path.normpath(ORIGIN) for file in files):
        tell("Unpasteable", "imports of your other files")


def trace(thread: int, seconds: float) -> NoReturn:
    """Tells which of the user's lines is running, in case it never ends."""
    was_slow = "QUEEN_WAS_SLOW" in os.environ

    with open(os.path.join(RUN_FOLDER, "messages"), "ab") as messages:
        while True:
            # This fires only if C code keeps this thread from running. It can crash on a
            # stack that is changing, as when an error leaves a deep recursion. So it is
            # kept for a position that has been too slow already.
            if was_slow:
                faulthandler.dump_traceback_later(2 * seconds, file=messages)
            time.sleep(seconds)

            frames = traceback.walk_stack(sys._current_frames()[thread])
            lines = (at for frame, at in frames if frame.f_code.co_filename == FILE)
            tell("Running", f"{FILE}:{next(lines, None)}")


def answer_all() -> None:
    seconds = os.environ.get("QUEEN_TRACE_SECONDS")
    if seconds:
        _thread.start_new_thread(trace, (_thread.get_ident(), float(seconds)))

    with open(os.path.join(RUN_FOLDER, "positions"), "rb") as file:
        numbers = iter(file.read())
    # Each of the six takes the next number from the same iterator.
    positions = zip(*[numbers] * 6)

    solution = load().get("Solution")
    if not callable(solution):
        give_up("WrongSignature", "there is no class Solution")
    solution().minMovesToCaptureTheQueen  # noqa: B018 (a constructor is part of loading)

    with open(os.path.join(RUN_FOLDER, "answers"), "wb", buffering=0) as answers:
        answers.write(b"\n")
        mark_end_of_loading()

        for a, b, c, d, e, f in positions:
            answer = solution().minMovesToCaptureTheQueen(a, b, c, d, e, f)
            if isinstance(answer, int) and type(answer) is not bool:
                answers.write(b"%d\n" % answer)
            else:
                answers.write(on_one_line(answer))


def mark_end_of_loading() -> None:
    for stream in (1, 2):
        # The user's code may have closed it.
        with contextlib.suppress(OSError):
            os.write(stream, END_OF_LOADING)


def on_one_line(answer: object) -> bytes:
    words = ascii(answer)[:200].encode().split()
    return b" ".join(words) + b"\n"


def report(crash: BaseException) -> None:
    is_missing = isinstance(crash, (NameError, ModuleNotFoundError))
    names_sorted = any(f"'{name}'" in str(crash) for name in SORTED)
    if is_missing and names_sorted and "sortedcontainers" not in sys.modules:
        pip = f"{os.path.basename(sys.executable)} -m pip install sortedcontainers"
        install = f"Install python3-sortedcontainers on Debian, or else run: {pip}"
        give_up("NoVerdict", f"LeetCode supplies sortedcontainers. {install}")

    # With no frame of the user's, it is the call itself that does not fit.
    if isinstance(crash, (AttributeError, TypeError)) and not users_frames(crash):
        give_up("WrongSignature", str(crash))

    text = describe(crash)
    give_up_if_from_version(crash, text)
    print(text, end="", file=sys.__stderr__, flush=True)
    tell("Crash", what_was_thrown(crash)[:MAX_CRASH_CHARACTERS])


def main() -> None:
    try:
        answer_all()
        os._exit(0)
    except BaseException as crash:
        report(crash)
    finally:
        os._exit(1)


def has_large_stack() -> bool:
    """Windows fixes the main thread's stack at 2 or 4 MiB, and macOS at 16."""
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_STACK)[0] >= STACK_BYTES


if has_large_stack():
    main()
else:
    import signal
    import threading

    # Only the main thread may set a handler, and no signal will come.
    vars(signal)["signal"] = lambda *_: None

    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=main)
    thread.start()
    thread.join()
