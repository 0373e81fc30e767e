"""The host's self-made TLS certificate, which guests know by its fingerprint."""

import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from filelock import FileLock

from game.disk.read_write import write_atomically
from game.net.invitation import NetError, fingerprint_of


def host_identity(folder: Path) -> tuple[ssl.SSLContext, str]:
    """Return the TLS settings and fingerprint of the certificate in this folder, making one if there is none."""
    path, context = folder / "certificate.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with FileLock(folder / "certificate.lock"):
        if not path.exists():
            write_atomically(path, _new_key_and_certificate())
    try:
        context.load_cert_chain(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except (OSError, ValueError) as error:
        raise NetError(
            f"{path} cannot be read. Delete it to have a new one made, then send new invitations."
        ) from error
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # no guest resumes a session
    return context, fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


def _new_key_and_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Spearpoint")])
    never_expires = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *never_expires)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
