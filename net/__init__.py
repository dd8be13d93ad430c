"""Messages, codec, connections and clocks. Knows no game, no esper and no arcade."""
