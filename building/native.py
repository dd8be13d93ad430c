"""Spells out for mypyc what our style leaves unsaid, in a copy of a module that is about to be compiled.

Every line keeps its number, so a traceback still points into the source. What is added goes on the end of a
line or of the module, or on one of the two blank lines that the formatter keeps around a class.
"""

import ast
import re

_IMPORTS = (
    "; from typing import ClassVar, Final; from mypy_extensions import mypyc_attr"
    "; from net.native_copies import copy_whole"
)
_OPEN_TO_MAKERS = "@mypyc_attr(allow_interpreted_subclasses=True, weakrefs={})"
_NEVER_NATIVE = {"Enum", "IntEnum", "NamedTuple", "Protocol"}
_ERRORS = {"Exception", "ValueError"}


def for_mypyc(source: str) -> str:
    module, lines = ast.parse(source), [*source.splitlines(), ""]
    changed = {ast.unparse(node.target) for node in module.body if isinstance(node, ast.AugAssign)}
    for node in module.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) not in changed:
            _fix_constants(node, lines)
        elif isinstance(node, ast.ClassDef) and _ERRORS & set(map(ast.unparse, node.bases)):
            _fill(node.lineno - 2, "@mypyc_attr(native_class=False)", lines)
        elif isinstance(node, ast.ClassDef) and not _NEVER_NATIVE & set(map(ast.unparse, node.bases)):
            _make_native(node, lines)
    lines[_after(module.body[0]) - 1] += _IMPORTS
    return "\n".join(lines) + "\n"


def _fix_constants(node: ast.Assign, lines: list[str]) -> None:
    """A name in capitals becomes `Final`, and so is not looked up."""
    names, values = [node.targets[0]], [node.value]
    if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
        names, values = node.targets[0].elts, node.value.elts
    pairs = [(ast.unparse(name), ast.unparse(value)) for name, value in zip(names, values, strict=True)]
    if all(name.isidentifier() and name.isupper() and "TypeVar" not in value for name, value in pairs):
        _replace(node, "; ".join(f"{name}: Final = {value}" for name, value in pairs), lines)


def _make_native(node: ast.ClassDef, lines: list[str]) -> None:
    decorators = {ast.unparse(each).partition("(")[0]: each for each in node.decorator_list}
    is_dataclass = "dataclass" in decorators
    lines.append(f"setattr({node.name}, '__doc__', {ast.get_docstring(node, clean=False)!r})")
    if is_dataclass and node.bases:  # A kind of `Owner`, which must stay plain for `isinstance` to hold.
        return
    first = min(each.lineno for each in (node, *node.decorator_list))
    _fill(first - 2, _OPEN_TO_MAKERS.format(not is_dataclass), lines)
    lines.append(f"copy_whole({node.name})")
    # A decorator that mypyc does not know keeps a class plain.
    if replicated := decorators.get("replicated"):
        _replace(replicated, "", lines)
        lines.append(f"{ast.unparse(replicated)}({node.name})")
    if is_dataclass and "frozen" not in ast.unparse(decorators["dataclass"]):
        _fill(_after(node), _initializer(node), lines)
    for statement in node.body:  # A system's declarations, which would otherwise belong to each instance.
        if isinstance(statement, ast.Assign):
            name, value = ast.unparse(statement.targets[0]), ast.unparse(statement.value)
            _replace(statement, f"    {name}: ClassVar = {value}", lines)


def _initializer(node: ast.ClassDef) -> str:
    """The one that `dataclass` writes is interpreted. Empty where only that one will do."""
    parameters, body = [], []
    for field in (each for each in node.body if isinstance(each, ast.AnnAssign)):
        name, default = ast.unparse(field.target), ast.unparse(field.value) if field.value else ""
        if factory := re.fullmatch(r"field\(default_factory=(\w+)\)", default):
            parameters.append(f"{name}: {ast.unparse(field.annotation)} | None = None")
            body.append(f"self.{name} = {factory[1]}() if {name} is None else {name}")
        elif default.startswith("field(") or "__post_init__" in ast.unparse(node):
            return ""
        else:
            parameters.append(ast.unparse(field))
            body.append(f"self.{name} = {name}")
    return f"    def __init__(self, {', '.join(parameters)}) -> None: {'; '.join(body)}"


def _after(node: ast.stmt | ast.expr) -> int:
    """The index of the next line."""
    return node.end_lineno or node.lineno


def _replace(node: ast.stmt | ast.expr, text: str, lines: list[str]) -> None:
    lines[node.lineno - 1 : _after(node)] = [text] + [""] * (_after(node) - node.lineno)


def _fill(index: int, text: str, lines: list[str]) -> None:
    if lines[index]:
        raise ValueError(f"line {index + 1} is needed for {text!r}, but holds {lines[index]!r}")
    lines[index] = text
