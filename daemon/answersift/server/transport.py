"""Waitress, set up so that no body touches the disk and its own refusals are JSON too."""

import contextlib
import json
import socket
import sys
import threading
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask, ThreadedTaskDispatcher

from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.server.changes import MAX_WAITERS
from answersift.server.guards import RESPONSE_HEADERS
from answersift.server.refusals import TOO_LARGE, error_body
from answersift.server.service import LARGE_ADMITTED

THREADS_FOR_SMALL_REQUESTS = 8
MOST_THREADS = LARGE_ADMITTED + MAX_WAITERS + THREADS_FOR_SMALL_REQUESTS
READ_BYTES = 256 * 2**10
DRAIN_SECONDS = 10


class _Refusal(ErrorTask):
    """For requests that never reach Flask: too large, or not HTTP."""

    channel: Any
    request: Any

    def execute(self) -> None:
        error = self.request.error
        message = TOO_LARGE if error.code == 413 else f"{error.reason}: {error.body}"
        body = json.dumps(error_body(error.code, message)).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), *RESPONSE_HEADERS]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.channel.refused = True
        self.write(body)


class _Drain(wasyncore.dispatcher):
    """Discards the rest of a refused request. Closing on unread data would reset the connection,
    and a client that is still sending would see a broken pipe instead of the reason."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        super().__init__(connection, channels)
        self._deadline = time.monotonic() + DRAIN_SECONDS
        # Ends the answer for a client that reads until the connection closes.
        with contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_WR)

    def writable(self) -> bool:
        return time.monotonic() > self._deadline

    def handle_read(self) -> None:
        self.recv(READ_BYTES)

    def handle_write(self) -> None:
        self.close()

    def handle_close(self) -> None:
        self.close()


class _Channel(HTTPChannel):
    error_task_class = _Refusal
    refused = False
    _map: Any

    def handle_close(self) -> None:
        if self.refused and self.connected and self.socket:
            _Drain(self.socket.dup(), self._map)
        super().handle_close()


class _Workers(ThreadedTaskDispatcher):
    """Starts a thread only when none is idle. Requests go round all of them, and each keeps its buffers."""

    def __init__(self) -> None:
        super().__init__()
        self._counting = threading.Lock()
        self._most = MOST_THREADS

    def add_task(self, task: Any) -> None:
        with self._counting:
            with self.lock:
                needed = min(self.active_count + len(self.queue) + 1, self._most)
            if needed > len(self.threads):
                self.set_thread_count(needed)
            super().add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        with self._counting:
            self._most = 0
        return super().shutdown(cancel_pending, timeout)


class HttpServer(TcpWSGIServer):
    channel_class = _Channel
    trigger: Any

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._channels: Any = {}
        adjustments = Adjustments(
            sockets=[listener],
            ident="answersift",
            connection_limit=200,
            max_request_body_size=MAX_REQUEST_BYTES + 1,
            max_request_header_size=64 * 2**10,
            recv_bytes=READ_BYTES,
            # Past these sizes waitress would spool post text to temporary files.
            inbuf_overflow=sys.maxsize,
            outbuf_overflow=sys.maxsize,
            # Keeps reading during a request, which is how a waiting route learns that its client has left.
            channel_request_lookahead=1,
            # The loop wakes for every event; by itself it need only close idle connections.
            asyncore_loop_timeout=60,
            log_socket_errors=False,
        )
        address = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(
            app,
            self._channels,
            _sock=listener,
            dispatcher=_Workers(),
            adj=adjustments,
            bind_socket=False,
            sockinfo=address,
        )

    def set_reuse_addr(self) -> None:
        """The listener is already bound, and on Windows this option would let others share its port."""

    def shut_down(self) -> None:
        """End run() from another thread."""
        self.task_dispatcher.shutdown(timeout=1)
        self.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
