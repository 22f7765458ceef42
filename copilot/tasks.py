from celery import shared_task
from django.db import close_old_connections

from copilot.agent import worker


@shared_task(name="copilot.run_turn")  # type: ignore[untyped-decorator]
def run_turn(turn_id: int) -> None:
    try:
        worker.run_turn(turn_id)
    finally:
        close_old_connections()
