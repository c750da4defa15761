"""The daemon's log. It records starts, stops and faults, never requests."""

import logging
import logging.handlers
import traceback
from pathlib import Path
from typing import Any

from answersift.home import home_folder

MAX_BYTES = 256 * 2**10
_LEVELS = {"answersift.server": logging.INFO, "waitress": logging.WARNING}


class _Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """The type and the frames only: an exception's message may quote a post."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + str(kind.__qualname__)


def log_path() -> Path:
    return home_folder() / "daemon.log"


def start_logging() -> logging.Handler:
    """Log to the home folder or, where that is read-only, to standard error."""
    handler: logging.Handler
    try:
        handler = logging.handlers.RotatingFileHandler(
            log_path(), maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8"
        )
    except OSError:
        handler = logging.StreamHandler()
        handler.setLevel(logging.WARNING)
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    for name, level in _LEVELS.items():
        logger = logging.getLogger(name)
        logger.setLevel(level)
        logger.propagate = False
        logger.addHandler(handler)
    # It warns whenever a request has to queue, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return handler


def stop_logging(handler: logging.Handler) -> None:
    for name in _LEVELS:
        logging.getLogger(name).removeHandler(handler)
    handler.close()
