import logging

from django.db import close_old_connections
from django.utils import timezone

from copilot.backends.choice import configured
from copilot.backends.errors import ModelError
from copilot.backends.local import loading
from copilot.backends.tuned import require_current
from copilot.chat import sweeps
from copilot.models import Turn
from copilot.planner.prompt import prefix

logger = logging.getLogger(__name__)


def end_all_leases() -> None:
    """For the process that holds the only worker, where no lease can belong to anyone else."""
    Turn.objects.filter(status=Turn.Status.RUNNING).update(status=Turn.Status.QUEUED, attempts=0)
    _make_queued_due()


def start_model() -> None:
    """Loads a local model. Of a remote one only the name can be checked this early."""
    if (choice := configured()).is_local:
        loading.start(prefix(), _model_changed)
        return
    try:
        require_current(choice.name)
    except ModelError as error:
        logger.error(error.advice)


def _model_changed() -> None:
    if loading.state().phase in ("ready", "failed"):
        _make_queued_due()
        sweeps.enqueue_unfinished()
        close_old_connections()


def _make_queued_due() -> None:
    Turn.objects.filter(status=Turn.Status.QUEUED).update(wake_at=timezone.now())
