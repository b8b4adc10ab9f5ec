"""Camp: the search, what players do with their gear, and what standing orders do."""
