"""Which replies are spam or give dangerous advice."""
