"""What keeps web pages out: checks on every request, and headers on every response."""

from flask import request
from werkzeug.exceptions import Forbidden

from answersift.server import protocol

RESPONSE_HEADERS = [
    (protocol.API_HEADER, str(protocol.API_VERSION)),
    ("Cache-Control", "no-store"),
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-DNS-Prefetch-Control", "off"),
    ("X-Frame-Options", "DENY"),
]


def from_extension() -> bool:
    """Browsers let no page claim these origins. Local programs can, so this only filters."""
    return request.headers.get("Origin", "").startswith(("chrome-extension://", "moz-extension://"))


def refuse_web_pages(port: int) -> None:
    # A hostile name that resolves to 127.0.0.1 would make its pages same-origin with us.
    host = request.headers.get("Host", "").lower()
    name, _, named_port = host.partition(":")
    if name not in (protocol.HOST, "localhost") or (named_port or "80") != str(port):
        raise Forbidden(f"The Host header must be {protocol.HOST}:{port}.")
    if from_extension():
        return
    follows_link_to_page = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    other_site = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    other_origin = request.headers.get("Origin") not in (None, f"http://{host}")
    if other_origin or (other_site and not follows_link_to_page):
        raise Forbidden("Web pages may not use AnswerSift.")
