"""This Ol' House: a treasure hunt in a ruin that falls down around the hunters."""
