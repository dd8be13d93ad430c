"""A match of three walls, with power-ups and bricks that explode."""
