"""The desktop app's entry: the command line, with `desktop` as what a double click runs."""

import multiprocessing
import sys

from answersift.cli import main

multiprocessing.freeze_support()
main(sys.argv[1:] or ["desktop"])
