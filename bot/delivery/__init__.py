"""Getting saved messages to Discord: each once, and in order for each destination."""
