"""PongOut: two-player Pong meets Breakout."""
