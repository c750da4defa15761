"""The desktop app's entry: the command line, with `desktop` as what a double click runs."""

import sys

from answersift.cli import main

main(sys.argv[1:] or ["desktop"])
