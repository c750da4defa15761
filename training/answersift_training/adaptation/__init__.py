"""Fits a bundle to one forum. Its models keep what they know, and gain linear corrections."""
