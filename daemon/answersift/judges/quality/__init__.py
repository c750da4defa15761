"""How good each reply is, and which to read first."""
