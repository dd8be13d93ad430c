"""A small 3D renderer for low-polygon games. Z is up, and a model faces along +X."""
