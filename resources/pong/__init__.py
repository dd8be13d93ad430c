"""The layouts, art and sound of PongOut."""
