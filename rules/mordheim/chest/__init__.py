"""The Lost Chest: numbered locations, three known to each warband, and one that nobody knows."""
