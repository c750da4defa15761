"""Trains and measures the answer-quality models."""
