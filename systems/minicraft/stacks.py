"""The rules of one cell, as pure functions. Those that can be refused then return None."""

from components.minicraft import FUSE_SECONDS, ITEMS, STACK_ITEMS, Material, Stack

SUPPLY = (Material.GRASS, Material.ROCK, Material.WOOD, Material.WATER, Material.TNT)
"""What players may place."""

_MATERIALS = {item: Material(min(item, Material.TNT)) for item in ITEMS}
_FUSES = bytes(item for item in ITEMS if item > Material.TNT)
_A_SECOND_LATER = bytes.maketrans(_FUSES, bytes(item - 1 for item in _FUSES))


def material_of(item: int) -> Material:
    return _MATERIALS[item]


def fuse_of(item: int) -> int:
    """The seconds left, or 0 for what is not TNT."""
    return max(item - Material.TNT, 0)


def shortest_fuse(stack: Stack) -> int:
    """0 for a stack without TNT."""
    return min((fuse_of(item) for item in stack if item > Material.TNT), default=0)


def fresh(material: Material) -> int:
    """The item that is placed."""
    return material + FUSE_SECONDS if material is Material.TNT else material


def top(stack: Stack) -> Material | None:
    return _MATERIALS[stack[0]] if stack else None


def walkable(stack: Stack) -> bool:
    return top(stack) is not Material.ROCK


def may_lie_on(upper: Material, lower: Material | None) -> bool:
    return upper is Material.ROCK or lower not in (Material.ROCK, Material.WATER)


def placed(stack: Stack, material: Material) -> Stack | None:
    allowed = material in SUPPLY and may_lie_on(material, top(stack)) and len(stack) < STACK_ITEMS
    return bytes([fresh(material)]) + stack if allowed else None


def with_gold(stack: Stack) -> Stack | None:
    return stack + bytes([Material.GOLD]) if 0 < len(stack) < STACK_ITEMS else None


def burnt(stack: Stack) -> Stack:
    """A second later. A fuse that has run out leaves a bare `Material.TNT`, which must then go off."""
    return stack.translate(_A_SECOND_LATER)
