"""Trains the models of gists and repeats."""
