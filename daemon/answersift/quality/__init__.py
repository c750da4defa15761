"""Scores replies and chooses their badges."""
