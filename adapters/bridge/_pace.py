"""Space requests out under a rate limit, so that hundreds of threads do not all knock at once."""

import threading
import time

_FIRST_GAP = 0.01
_HALF_LIFE = 2.0


class Pace:
    """The gap between requests doubles at each refusal, and halves every two seconds.

    So it hovers about the rate that the server allows. While nothing gets through, one request tries every two seconds.
    """

    def __init__(self, stopped: threading.Event) -> None:
        self._stopped = stopped
        self._turn, self._change = threading.Lock(), threading.Lock()
        self._gap = self._slowed_at = self._sent_at = 0.0

    def wait(self) -> float:
        """Wait for a turn to send, and give its time."""
        with self._turn:
            while (delay := self._sent_at + self._gap_now() - time.monotonic()) > 0.001:
                if self._stopped.wait(min(delay, 0.1)):
                    break
            self._sent_at = time.monotonic()
            return self._sent_at

    def slow_down(self, sent_at: float, retry_after: float | None) -> None:
        """A request was refused. Where the server says how long that one should wait, the others need wait less."""
        with self._change:
            if sent_at >= self._slowed_at:  # those that were already on their way say nothing new
                gap = max(_FIRST_GAP, 2 * self._gap_now())
                self._gap = gap if retry_after is None else min(gap, max(_FIRST_GAP, retry_after / 16))
                self._slowed_at = time.monotonic()

    def _gap_now(self) -> float:
        return float(self._gap * 0.5 ** ((time.monotonic() - self._slowed_at) / _HALF_LIFE))
