"""The private cards and forms of a saved warband."""
