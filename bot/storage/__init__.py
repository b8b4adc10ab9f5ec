"""All SQL lives here. The same code runs on SQLite and PostgreSQL."""
