"""Features in, scores out. Each judge is one folder, and `registry` lists them."""
