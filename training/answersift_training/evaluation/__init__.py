"""Measures a bundle through `Analyzer`, beside the papers' methods and plain baselines."""

PARTS = ("outcomes", "semeval", "sites", "summaries", "spam", "languages", "views", "questions", "similarity")
