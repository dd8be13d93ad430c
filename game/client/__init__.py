"""The player's side: connection, window and screens."""
