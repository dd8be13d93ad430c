"""The authoritative side: tick loop, rooms and seats."""
