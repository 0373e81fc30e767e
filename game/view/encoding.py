"""A seat's records, requests and replies as JSON. Decoding checks every type, and raises msgspec.DecodeError."""

from functools import cache
from typing import Any, Union, get_args

from msgspec import json

from game.view.requests import Reply, Request
from game.view.updates import Update

encode = json.Encoder().encode
decode_update = json.Decoder(Update).decode
decode_request = json.Decoder(Union[tuple(Request.__subclasses__())]).decode  # noqa: UP007


def decode_reply(request: Request[Reply], data: bytes) -> Reply:
    reply: Reply = _reply_decoder(type(request)).decode(data)
    return reply


@cache
def _reply_decoder(kind: Any) -> json.Decoder[Any]:
    return json.Decoder(get_args(kind.__orig_bases__[0])[0])
