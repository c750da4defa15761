"""What belongs to one user: the home folder, settings, categories and start at login."""
