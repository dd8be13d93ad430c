import ast
import inspect
from importlib import import_module

import pytest

from building import MODULES, ROOT
from building.native import for_mypyc
from systems.engine.system import System

NAMES = [module.removesuffix(".py").replace("/", ".") for module in MODULES]


def functions(source):
    nodes = ast.walk(ast.parse(source))
    return {(node.lineno, ast.unparse(node)) for node in nodes if isinstance(node, ast.FunctionDef)}


@pytest.mark.parametrize("module", MODULES)
def test_the_compiler_gets_each_function_unchanged_and_on_its_own_line(module):
    source = (ROOT / module).read_text(encoding="utf-8")
    assert functions(source) <= functions(for_mypyc(source))


def test_no_catalog_file_is_compiled():
    assert not [name for name in NAMES if name.startswith("game.catalog")]


def test_a_compiled_system_has_compiled_bases():
    """Under a plain base it would have nowhere to keep that base's attributes."""
    for name in NAMES:
        for _, kind in inspect.getmembers(import_module(name), inspect.isclass):
            if issubclass(kind, System) and kind.__module__ == name:
                assert {base.__module__ for base in kind.__mro__ if issubclass(base, System)} <= set(NAMES)
