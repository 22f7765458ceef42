"""Workers and the scheduler serve no port, so they show through Redis that they are alive."""

import threading
import time
from contextlib import suppress

from redis import RedisError

from approvals.base.redis_client import redis_client

BEAT_SECONDS = 2
MISSED_AFTER_SECONDS = 10


def start(role: str) -> None:
    def beat() -> None:
        while True:
            with suppress(RedisError):
                redis_client().set(f"alive.{role}", 1, ex=MISSED_AFTER_SECONDS)
            time.sleep(BEAT_SECONDS)

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()


def is_alive(role: str) -> bool:
    return bool(redis_client().exists(f"alive.{role}"))
