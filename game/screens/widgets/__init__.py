"""The themed widgets of all menus, on arcade's GUI."""
