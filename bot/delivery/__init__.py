"""Getting saved messages to Discord: at least once, and in order for each destination."""
