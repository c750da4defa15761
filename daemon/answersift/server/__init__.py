"""The daemon: host it with Daemon, or reach one that is running with find_daemon."""

from typing import TYPE_CHECKING

from answersift.server.client import Client, PortError, find_daemon

if TYPE_CHECKING:
    from answersift.server.daemon import Daemon

__all__ = ["Client", "Daemon", "PortError", "find_daemon"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that talking to a running daemon loads no web framework.
    if name == "Daemon":
        from answersift.server.daemon import Daemon

        return Daemon
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
