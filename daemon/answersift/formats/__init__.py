"""The thread and analysis formats, and the errors that name what is wrong with them."""
