"""What Minicraft adds to the server: saving, and the door for s-expression clients."""
