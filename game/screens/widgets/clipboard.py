"""Reads the clipboard, whatever another program has put there."""

import arcade


def clipboard_text(window: arcade.Window) -> str:
    """Empty if it holds no text."""
    try:
        return window.get_clipboard_text() or ""
    except UnicodeError:
        return ""
