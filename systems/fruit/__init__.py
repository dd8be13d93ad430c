"""Fruit Ninjas: everyone slices the same fruit."""
