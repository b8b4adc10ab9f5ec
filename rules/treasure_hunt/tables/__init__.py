"""The rule book's tables, as typed data."""
