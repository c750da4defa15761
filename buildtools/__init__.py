"""The parts of build.py. They run before anything is installed, so they use the standard library only."""
