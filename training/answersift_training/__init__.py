"""Training, evaluation and export of the model bundle."""
