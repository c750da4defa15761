"""Scores in; labels, rank, best, status and cautions out. Nothing here runs a model."""
