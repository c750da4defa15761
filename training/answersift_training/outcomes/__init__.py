"""Trains the models of reply types, evidence and status."""
