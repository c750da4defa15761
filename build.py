#!/usr/bin/env python3
"""Sets up, runs, tests and packages AnswerSift. It needs only Python 3.11 or later.

python build.py run [ARGUMENTS]    start AnswerSift, or run `answersift ARGUMENTS`
python build.py train [ARGUMENTS]  run `answersift-train ARGUMENTS`
python build.py test [ARGUMENTS]   run the tests, or `pytest ARGUMENTS`
python build.py test --quick       only those that need no browser, window, corpus or installation
python build.py test --finetune    those that train tiny networks, which installs torch
python build.py lint               run the linters and type checkers
python build.py join               join the extension's content scripts anew, after editing their modules
python build.py extension          write the archives for the browsers' stores into dist/
python build.py dist               the same, and the wheel and the sdist
python build.py app                write a desktop app that needs no Python into dist/
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (the one file that an older Python reads)
    sys.exit("AnswerSift needs Python 3.11 or later. Get it from https://www.python.org/downloads/")

from buildtools.tasks import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], usage=__doc__))
