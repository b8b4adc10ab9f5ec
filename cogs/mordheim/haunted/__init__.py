"""/haunted"""
