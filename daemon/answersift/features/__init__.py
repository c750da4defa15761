"""What is known of a post, then of a thread. Training and the judges take their features from here alone."""
