"""Decides whether a file in LeetCode's Python 2 starter is Python 2 or Python 3."""

from __future__ import annotations

import ast
import contextlib
import io
import os
import re
import sys
import tokenize
from collections.abc import Iterable, Iterator

# Every public name that 2.7 has in its builtins and in the listed modules.
NAMES_FILE = os.path.join(os.path.dirname(__file__), "names_in_2_7.txt")
LISTED_MODULES = (
    "bisect",
    "collections",
    "copy",
    "datetime",
    "functools",
    "heapq",
    "io",
    "itertools",
    "json",
    "math",
    "operator",
    "random",
    "re",
    "string",
    "sys",
)
NEWER_MODULES = (
    "asyncio",
    "builtins",
    "collections.abc",
    "concurrent",
    "configparser",
    "contextvars",
    "dataclasses",
    "enum",
    "graphlib",
    "pathlib",
    "queue",
    "reprlib",
    "secrets",
    "statistics",
    "typing",
)
NEWER_METHODS = (
    "bit_count",
    "casefold",
    "format_map",
    "from_bytes",
    "isascii",
    "isidentifier",
    "isprintable",
    "move_to_end",
    "removeprefix",
    "removesuffix",
    "to_bytes",
    "total",
)
NEWER_KEYWORDS = {
    "enumerate": ["iterable"],
    "max": ["default"],
    "min": ["default"],
    "split": ["sep"],
    "sum": ["start"],
    "zip": ["strict"],
}
# By the name of the node, since an older Python 3 lacks some of these classes.
NEWER_SYNTAX = {
    "AnnAssign": "an annotation",
    "AsyncFunctionDef": "`async`",
    "JoinedStr": "an f-string",
    "MatMult": "`@`",
    "Match": "`match`",
    "NamedExpr": "`:=`",
    "Nonlocal": "`nonlocal`",
    "TemplateStr": "a t-string",
    "TryStar": "`except*`",
    "TypeAlias": "`type`",
    "YieldFrom": "`yield from`",
}


def solution_classes(tree: ast.Module) -> list[ast.ClassDef]:
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
    return [node for node in classes if node.name == "Solution"]


def has_python_2_starter(tree: ast.Module) -> bool:
    classes = solution_classes(tree)
    if not classes:
        return False
    return [ast.unparse(base) for base in classes[-1].bases] == ["object"]


def imports_from_future(tree: ast.Module, feature: str) -> bool:
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    futures = [node for node in imports if node.module == "__future__"]
    return any(alias.name == feature for node in futures for alias in node.names)


def seems_python_2(source: str) -> bool:
    """For a file that Python 3 cannot parse, so that only its tokens can tell."""
    if not re.search(r"(?m)^class +Solution *\( *object *\)", source):
        return False

    words = []
    with contextlib.suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            # Of a string or a comment, only its opening counts.
            words.append(re.sub(r"(?s)([\"'#]).*", r"\1", token.string))

    only_in_3 = r"""->|:=|\bnonlocal \w|: int [,)]|(?i:\b(f|rf|fr)["'])"""
    return not re.search(only_in_3, " ".join(words))


def first_novelty(tree: ast.Module, source: str, supplied: Iterable[str]) -> str | None:
    """Something in the file that 2.7 lacks. `supplied` are the names in its scope."""
    with open(NAMES_FILE, encoding="ascii") as file:
        old_names = set(file.read().split())
    nodes = list(ast.walk(tree))
    own_names = {name for node in nodes for name in names_bound_by(node)}

    for node in nodes:
        if syntax := newer_syntax(node, tree, source):
            return syntax
    for name in library_names(nodes, set(supplied), own_names):
        last_part = name.rpartition(".")[2]
        if last_part not in old_names and not last_part.startswith("_"):
            return f"`{name}`"
    return None


def newer_syntax(node: ast.AST, tree: ast.Module, source: str) -> str | None:
    if type(node).__name__ in NEWER_SYNTAX:
        return NEWER_SYNTAX[type(node).__name__]
    if getattr(node, "annotation", None) or getattr(node, "returns", None):
        return "an annotation"

    if isinstance(node, ast.Call):
        return newer_call(node, tree)
    if isinstance(node, ast.arguments) and (node.kwonlyargs or node.posonlyargs):
        return "keyword-only or positional-only parameters"
    if isinstance(node, ast.Raise) and node.cause:
        return "`raise … from`"
    if isinstance(node, ast.Dict) and None in node.keys:
        return "`**` in a dict"
    if any(isinstance(item, ast.Starred) for item in getattr(node, "elts", [])):
        return "`*` in a list or tuple"
    if isinstance(node, ast.Name) and not node.id.isascii():
        return f"the name `{node.id}`"
    if isinstance(node, ast.Constant):
        return newer_constant(node, source)
    return None


def newer_constant(constant: ast.Constant, source: str) -> str | None:
    if constant.value is ...:
        return "`...`"

    is_large = isinstance(constant.value, (int, float)) and constant.value >= 1000
    if is_large and "_" in (ast.get_source_segment(source, constant) or ""):
        return "`_` in a number"
    return None


def newer_call(call: ast.Call, tree: ast.Module) -> str | None:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    keywords = [keyword.arg for keyword in call.keywords]
    stars = [isinstance(argument, ast.Starred) for argument in call.args]

    if any(stars[:-1]):
        return "an argument after `*`"
    if name == "super" and not call.args:
        return "`super()`"
    if name == "print" and isinstance(call.func, ast.Name) and (keywords or any(stars)):
        return None if imports_from_future(tree, "print_function") else "`print(…)`"
    for keyword in NEWER_KEYWORDS.get(name, []):
        if keyword in keywords:
            return f"`{name}({keyword}=…)`"
    return None


def names_bound_by(node: ast.AST) -> list[str]:
    """A plain `import math` does not count, since that name still means the module."""
    if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
        return [node.id if isinstance(node, ast.Name) else node.attr]
    if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)):
        return [node.name or ""]
    if isinstance(node, ast.arg):
        return [node.arg]
    if isinstance(node, ast.ImportFrom):
        return [alias.asname or alias.name for alias in node.names]
    return []


def library_names(
    nodes: list[ast.AST], supplied: set[str], own_names: set[str]
) -> Iterator[str]:
    """Each name that the file takes from Python 3's library, as in `math.gcd`."""
    unhidden = supplied - own_names
    modules = {name: name for name in unhidden & set(LISTED_MODULES)}

    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name in NEWER_MODULES:
                    yield alias.name
                if alias.asname and alias.name in modules:
                    modules[alias.asname] = alias.name
        elif isinstance(node, ast.ImportFrom) and node.module:
            if node.module in NEWER_MODULES:
                yield node.module
            yield from members(modules.get(node.module), [it.name for it in node.names])

    for node in nodes:
        if isinstance(node, ast.Name) and node.id in unhidden:
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield from members(modules.get(getattr(node.value, "id", "")), [node.attr])
            if node.attr in NEWER_METHODS and node.attr not in own_names:
                yield node.attr


def members(module: str | None, names: list[str]) -> list[str]:
    if module is None:
        return []
    return [f"{module}.{name}" for name in names if hasattr(sys.modules[module], name)]
