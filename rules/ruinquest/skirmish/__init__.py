"""The skirmish: two sides on a square grid."""
