"""Every action, put together from buttons and menus."""
