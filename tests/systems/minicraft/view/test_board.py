import pytest

from components.minicraft import ITEMS, STACK_ITEMS
from resources.minicraft import blocks, miners, sheet
from systems.minicraft.stacks import material_of
from systems.minicraft.view.blitter import QUAD
from systems.minicraft.view.blocks import block, icon, marks
from systems.minicraft.view.board import CELL_HEIGHT_PX, cell_at, height_px, hidden_in, middle
from tests.minicraft import GOLD, GRASS, ROCK, TNT, WATER, WOOD


@pytest.mark.parametrize("material", [GRASS, ROCK, WOOD, GOLD, TNT + 1])
def test_a_stack_looks_taller_as_it_grows_but_hides_less_than_five_cells(material):
    heights = [height_px(bytes([material] * count)) for count in range(STACK_ITEMS + 1)]
    assert heights == sorted(set(heights))
    assert heights[-1] + 2 >= 2 * CELL_HEIGHT_PX and heights[-1] < 5 * CELL_HEIGHT_PX


def test_the_pointer_finds_a_tower_by_its_side_and_the_gold_that_shows_through_it():
    cells = {(3, y): bytes([GRASS]) for y in range(20)} | {(3, 12): bytes([ROCK] * 16)}
    cells[3, 10] = bytes([GRASS, GOLD])
    assert hidden_in(3, cells) == {(3, 8), (3, 9), (3, 10), (3, 11)}
    found = [cell_at(*middle(3, y, height_px(cells[3, y])), cells) for y in (5, 9, 10, 12, 13)]
    assert found == [(3, 5), (3, 12), (3, 10), (3, 12), (3, 13)]
    assert cell_at(*middle(20, 5), cells) is None


def test_every_item_has_its_pictures_on_top_and_buried():
    for item in ITEMS:
        assert len(icon(item, 0, 0, 1)) == QUAD.size * (3 if material_of(item) is TNT else 2)
        for stack in (bytes([item]), bytes([ROCK] * 15 + [item]), bytes([WATER, item])):
            assert len(list(block((0, 0), {(0, 0): stack}, 0))) >= 2
            assert any(marks((0, 0), stack)) or material_of(item) is not TNT


def test_the_shipped_sheet_has_what_the_painters_make():
    made = {name: frames[0].size for name, frames in [*blocks.pictures(), *miners.pictures()]}
    assert made == {name: (slot.width, slot.height) for name, slot in sheet.read_index().items()}
