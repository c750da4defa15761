"""Turns a post into the prose, code, links and sentences that the judges read."""
