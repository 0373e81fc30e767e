"""A seat whose every record, request and reply goes through JSON and back."""

from concurrent.futures import Future

from game.engine.questions import RefusedError
from game.view.encoding import decode_reply, decode_request, decode_update, encode


class Wire:
    def __init__(self, seat):
        self._seat, self.wait = seat, seat.wait
        self.traffic = []  # all that the far end has been sent

    @property
    def has_news(self):
        return self._seat.has_news

    def receive(self, *, is_animated=True):
        if update := self._seat.receive(is_animated=is_animated):
            self.traffic.append(encode(update))
            return decode_update(self.traffic[-1])
        return None

    def send(self, request):
        reply = Future()
        try:
            self.traffic.append(encode(self._seat.send(decode_request(encode(request))).result()))
            reply.set_result(decode_reply(request, self.traffic[-1]))
        except RefusedError as error:
            self.traffic.append(encode(error.refusal))
            reply.set_exception(error)
        return reply
