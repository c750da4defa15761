"""Finds, categorises and relates the questions in a thread."""
