"""Decides which replies are spam, and why."""
