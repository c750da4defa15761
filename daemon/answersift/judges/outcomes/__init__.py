"""What each reply is, what the page says of each answer, and how the thread ended."""
