"""How the daemon and a client that share a secret recognise each other without sending it.

The client sends a nonce and checks the daemon's proof, and only then presents its credential.
Both name the port, so neither can be relayed from another one, and the daemon's run, so neither
is worth anything to a program that takes the port later. extension/background/protocol.js is
the other end.
"""

import hmac

HOST = "127.0.0.1"
PRODUCT = "AnswerSift"
API_VERSION = 1
API_HEADER = "AnswerSift-API"
# The client whose secret is the bearer token.
OWNER = "owner"

_TICKET_MARK = "/#ticket="


def proof(secret: str, port: int, run: str, nonce: str) -> str:
    return _sign(secret, f"daemon|{port}|{run}|{nonce}")


def credential(client: str, secret: str, port: int, run: str) -> str:
    return f"{client}.{_sign(secret, f'client|{port}|{run}')}"


def sign_in_url(daemon_url: str, ticket: str) -> str:
    return f"{daemon_url}{_TICKET_MARK}{ticket}"


def ticket_of(url: str) -> str:
    return url.partition(_TICKET_MARK)[2]


def same_secret(a: str, b: str) -> bool:
    """Compare in constant time. Unlike compare_digest alone, it accepts any text."""
    return a.isascii() and b.isascii() and hmac.compare_digest(a, b)


def _sign(secret: str, message: str) -> str:
    return hmac.digest(secret.encode(), message.encode(), "sha256").hex()
