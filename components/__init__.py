"""Plain data with its wire layout: the shared components, then one module a game."""
