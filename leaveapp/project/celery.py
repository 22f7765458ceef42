import threading

from celery import Celery
from celery.worker import WorkController
from django.conf import settings

app = Celery("leave_copilot", broker="memory://localhost")
app.conf.update(
    task_ignore_result=True,
    # The default of a second would be most of a quick turn.
    broker_transport_options={"polling_interval": 0.01},
    # This transport notices acknowledgements only every two seconds, so a prefetch limit would stall it.
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    imports=["copilot.tasks"],
)
app.set_default()


def start_worker_thread() -> None:
    app.loader.import_default_modules()
    worker = WorkController(app=app, pool_cls="threads", concurrency=settings.WORKER_THREADS)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
