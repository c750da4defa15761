"""Trains and measures the question models."""
