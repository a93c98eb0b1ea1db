"""Taps that carry their own times, so that a slow machine cannot spread a double tap out."""

import asyncio
import time


class Finger:
    def __init__(self, session):
        """Takes a DevTools session of a page whose context has `has_touch` and `double_taps`."""
        self._session = session
        self._at = 0

    async def tap(self, point, *, again=False):
        """With `again`, it comes 180 ms after the last tap. Otherwise it comes seconds after it."""
        self._at = self._at + 0.18 if again else max(self._at + 2, time.time())
        down = {"type": "touchStart", "touchPoints": [point], "timestamp": self._at}
        up = {"type": "touchEnd", "touchPoints": [], "timestamp": self._at + 0.04}
        # Sent together, or a slow machine would make a long press of it.
        await asyncio.gather(
            *(self._session.send("Input.dispatchTouchEvent", event) for event in (down, up))
        )
