"""/house"""
