"""The private menus."""
