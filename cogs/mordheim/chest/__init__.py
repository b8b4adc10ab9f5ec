"""/chest"""
