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
NEWER_TOKENS = {
    r"->|: int [,)]": "an annotation",
    r":=": "`:=`",
    r"\bnonlocal \w": "`nonlocal`",
    r"""(?i:\b(f|rf|fr)["'])""": "an f-string",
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


def has_python_2_starter_in_text(source: str) -> bool:
    """For a file that Python 3 cannot parse."""
    return bool(re.search(r"(?m)^class +Solution *\( *object *\)", source))


def first_novelty_in_text(source: str) -> str | None:
    """For a file that Python 3 cannot parse, so that only its tokens can tell."""
    words = []
    with contextlib.suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            # Of a string or a comment, only its opening counts.
            words.append(re.sub(r"(?s)([\"'#]).*", r"\1", token.string))

    text = " ".join(words)
    for pattern, novelty in NEWER_TOKENS.items():
        if re.search(pattern, text):
            return novelty
    return None


def first_novelty(tree: ast.Module, supplied: Iterable[str]) -> str | None:
    """Something in the file that 2.7 lacks. `supplied` are the names in its scope."""
    with open(NAMES_FILE, encoding="ascii") as file:
        old_names = set(file.read().split())
    nodes = list(ast.walk(tree))
    own_names = {name for node in nodes for name in names_bound_by(node)}

    for node in nodes:
        if syntax := newer_syntax(node, tree):
            return syntax
    for name in library_names(nodes, set(supplied), own_names):
        last_part = name.rpartition(".")[2]
        if last_part not in old_names and not last_part.startswith("_"):
            return f"`{name}`"
    return None


def newer_syntax(node: ast.AST, tree: ast.Module) -> str | None:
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
    if isinstance(node, ast.Constant) and node.value is ...:
        return "`...`"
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

    # An import inside `try` may be one of two, for a file that runs on either Python.
    tries = [node for node in nodes if isinstance(node, ast.Try)]
    optional = {inner for node in tries for inner in ast.walk(node)}

    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.asname and alias.name in modules:
                    modules[alias.asname] = alias.name
        if node not in optional:
            yield from imported_by(node, modules)

    for node in nodes:
        if isinstance(node, ast.Name) and node.id in unhidden:
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield from members(modules.get(getattr(node.value, "id", "")), [node.attr])


def imported_by(node: ast.AST, modules: dict[str, str]) -> list[str]:
    """The newer modules that it imports, or what it takes from a listed module."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names if alias.name in NEWER_MODULES]
    if not isinstance(node, ast.ImportFrom) or not node.module:
        return []

    if node.module in NEWER_MODULES:
        return [node.module]
    return members(modules.get(node.module), [alias.name for alias in node.names])


def members(module: str | None, names: list[str]) -> list[str]:
    if module is None:
        return []
    return [f"{module}.{name}" for name in names if hasattr(sys.modules[module], name)]
