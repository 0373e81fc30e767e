"""What a host and a guest send each other. Each message is JSON in a text frame; binary frames carry pictures."""

from typing import Annotated

from msgspec import Meta, Raw, Struct, json

from game.engine.questions import Refusal
from game.view.updates import Role

LARGEST_REQUEST = 64 << 10  # bytes from a guest, in one message
LARGEST_GM_REQUEST = 8 << 20  # a GM's ruling may add figures with their pictures
LARGEST_MESSAGE = 16 << 20  # bytes from the host, in one message
MOST_PICTURE_BYTES = 400 << 20  # from the host, in all
PICTURE_CHUNK = 128 << 10

# Codes for closing a connection. The reason that goes with one is shown to the guest.
REFUSED = 4000  # for good: the guest must not try again
DROPPED = 4001  # for something that the guest sent, or for not reading


def largest_request(role: Role) -> int:
    """Return the most bytes that a guest with this role may send in one message."""
    return LARGEST_GM_REQUEST if role.is_gm else LARGEST_REQUEST


class _Message(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Hello(_Message, frozen=True):
    """A guest's first message. Its fields must stay the same in every release, so that a mismatch can be told."""

    version: Annotated[str, Meta(max_length=40)]
    secret: Annotated[str, Meta(max_length=100)]
    name: Annotated[str, Meta(max_length=200)] = ""


class Call(_Message, frozen=True):
    """Each of a guest's later messages."""

    id: int
    request: Raw


class Answered(_Message, frozen=True):
    id: int
    reply: Raw = Raw(b"null")
    refusal: Refusal | None = None


class Sent(_Message, frozen=True):
    """One of a seat's records, packed by `Packer`."""

    update: Raw


class Pictures(_Message, frozen=True):
    """Says that binary frames follow, which hold files of these sizes end to end."""

    sizes: tuple[Annotated[int, Meta(gt=0)], ...]


decode_hello = json.Decoder(Hello).decode
decode_call = json.Decoder(Call).decode
decode_from_host = json.Decoder(Answered | Sent | Pictures).decode
