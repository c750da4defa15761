"""The daemon's log. It records starts, stops and faults, never requests."""

import logging
import logging.handlers
import traceback
from pathlib import Path

from answersift.user.home import home_folder

MAX_BYTES = 256 * 2**10

log = logging.getLogger("answersift.server")
_LEVELS = {log: logging.INFO, logging.getLogger("waitress"): logging.WARNING}


def _without_exception_message(record: logging.LogRecord) -> bool:
    """Keep an exception's type and frames only: its message may quote a post."""
    if record.exc_info:
        kind, _, frames = record.exc_info
        record.exc_info = None
        record.exc_text = "".join(traceback.format_tb(frames)) + getattr(kind, "__qualname__", "")
    return True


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
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    for logger, level in _LEVELS.items():
        logger.setLevel(level)
        logger.addFilter(_without_exception_message)
        logger.addHandler(handler)
    # It warns whenever a request has to queue, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return handler


def stop_logging(handler: logging.Handler) -> None:
    for logger in _LEVELS:
        logger.removeHandler(handler)
    handler.close()
