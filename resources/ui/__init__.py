"""The sounds of the menus and the shared HUD."""
