"""Trains and measures the spam models."""
