"""Measurements of the product. `python -m benchmarks` runs them all."""

TESTED = True  # Its systems stand for shipped ones, which servers do not audit.
