"""An invitation: one line that says where a table is, proves the right to one seat, and identifies the host."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import NamedTuple

_LINE = re.compile(r"spearpoint://(\[[0-9a-f:.]+\]|[\w.-]+):(\d{1,5})/([\w-]{22})/([\w-]{43})(?![\w-])", re.I | re.A)


class NetError(Exception):
    """Hosting or joining has failed. The message is for the player."""


class Invitation(NamedTuple):
    address: str
    port: int
    secret: str  # 128 random bits
    fingerprint: str  # of the host's certificate

    def __str__(self) -> str:
        return f"spearpoint://{self.place}/{self.secret}/{self.fingerprint}"

    @property
    def place(self) -> str:
        """The address and port, as a URL writes them."""
        return f"[{self.address}]:{self.port}" if ":" in self.address else f"{self.address}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Find the invitation in pasted text, which may have words round it or line breaks in it. Raises NetError."""
        found = {match.groups() for match in _LINE.finditer(text)} or {
            match.groups() for match in _LINE.finditer("".join(text.split()))
        }
        if len(found) > 1:
            raise NetError("That text has more than one invitation. Paste only the one for your seat.")
        if not found and "spearpoint://" in text.lower():
            raise NetError("That invitation is cut short or mistyped. Ask the host to send the whole line again.")
        if not found:
            raise NetError('That is not an invitation. An invitation is one line that begins with "spearpoint://".')
        address, port, secret, fingerprint = found.pop()
        if not 0 < int(port) < 65536:
            raise NetError(f"That invitation is mistyped: there is no port {port}.")
        return cls(address.strip("[]"), int(port), secret, fingerprint)


def fingerprint_of(certificate: bytes) -> str:
    """Return the SHA-256 hash of a certificate in DER form, as an invitation writes it."""
    return urlsafe_b64encode(sha256(certificate).digest()).decode().rstrip("=")
