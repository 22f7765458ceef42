from django.db import close_old_connections
from django.utils import timezone

from copilot import sweeps
from copilot.backends.choice import configured
from copilot.backends.local import loading
from copilot.models import Turn
from copilot.planner.prompt import prefix


def end_all_leases() -> None:
    """For the process that holds the only worker, where no lease can belong to anyone else."""
    Turn.objects.filter(status=Turn.Status.RUNNING).update(status=Turn.Status.QUEUED, attempts=0)
    _make_queued_due()


def load_local_model() -> None:
    if configured().is_local:
        loading.start(prefix(), _model_changed)


def _model_changed() -> None:
    if loading.state().phase in ("ready", "failed"):
        _make_queued_due()
        sweeps.ring_unfinished()
        close_old_connections()


def _make_queued_due() -> None:
    Turn.objects.filter(status=Turn.Status.QUEUED).update(wake_at=timezone.now())
