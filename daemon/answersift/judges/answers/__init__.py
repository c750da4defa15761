"""What each answer says in short, and which answers say the same."""
