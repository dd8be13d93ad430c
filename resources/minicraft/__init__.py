"""Minicraft's blocks, miners and sounds."""
