"""The links: one to hand out, and the teacher's."""

import ipaddress
import socket
from urllib.parse import urlsplit

from lakegame.base.errors import InputError

USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(public_url: str) -> str:
    """As a browser writes it."""
    try:
        url = urlsplit(public_url)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        host = ""
    if not host or url.scheme not in USUAL_PORTS or url.query or url.fragment or url.username:
        raise InputError(
            f"public-url must be an address such as https://example.edu/lake/, not {public_url}."
        )
    origin = f"{url.scheme}://{_bracketed(host)}"
    return origin if port in (None, USUAL_PORTS[url.scheme]) else f"{origin}:{port}"


def links(address: str, port: int, public_url: str | None) -> tuple[str, str]:
    """A link up to its key, and what else to know about it."""
    bound = ipaddress.ip_address(address)
    name = socket.gethostname() if bound.is_unspecified else _bracketed(address)
    own = f"http://{name}:{port}"
    note = ""
    if public_url:
        note = f"Your proxy must pass it on to {own}, WebSockets included.\n"
    elif bound.is_loopback:
        note = "Only this computer can open it. To let the room in, add --host 0.0.0.0.\n"
    elif bound.is_unspecified:
        note = f"If others cannot find {name}, give --host this computer's address.\n"
    return f"{(public_url or own).rstrip('/')}/?key=", note


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
