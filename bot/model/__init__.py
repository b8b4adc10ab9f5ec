"""What is stored: matches, letters, preferences and exports."""
