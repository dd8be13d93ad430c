"""Has each component's packer compiled along with it, so that fields are read and set directly."""

from importlib import import_module

from components.wire import WIRES
from net.packer_source import packer_source

_IMPORTS = (
    "from components.wire import WIRES as _WIRES; from net.packer_source import packer_source as _source"
)


def packers_of(module: str) -> str:
    """What goes on the end of the module of that name."""
    import_module(module)
    lines = []
    for kind, wire in WIRES.items():
        name = kind.__name__
        if kind.__module__ == module and (source := packer_source(wire.layout, name)):
            lines.append(f"{name}_source = _source(_WIRES[{name}].layout, {name!r}); assert {name}_source")
            lines += [f"{used}: Final = {name}_source.names[{used!r}]" for used in source.names]
            lines += [source.text, f"_WIRES[{name}].use({name}_pack, {name}_unpack)"]
    return "".join(f"{line}\n" for line in [_IMPORTS, *lines]) if lines else ""
