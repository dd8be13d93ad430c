"""What Minicraft adds to the server: saving, and the port for s-expression clients."""
