"""Measures a bundle through `Analyzer`, beside the papers' methods and plain baselines."""
