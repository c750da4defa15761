"""Turns pasted text, JSON streams and the exports of platforms into threads."""
