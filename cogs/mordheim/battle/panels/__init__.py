"""The private menus and forms that every scenario has."""
