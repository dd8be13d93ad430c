"""What every game's window shares: the view base, the theme, labels and the HUD."""
