"""The pictures of the pack and the map."""
