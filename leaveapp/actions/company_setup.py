"""The company, its usual schedule and its first policy, made together."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from approvals.actor import Actor
from approvals.base.refusals import Conflict
from leaveapp.actions import scheduling
from leaveapp.models import Company, Schedule
from leaveapp.organisation import access


@transaction.atomic
def found_company(actor: Actor, company: Company, week: dict[str, str], install_policy: Callable[[], None]) -> None:
    access.require_hr(actor)
    # The schedule's unique name makes a second request wait here, and then find the company.
    schedule, _is_new = Schedule.objects.update_or_create(name="Office", defaults=week)
    if Company.objects.exists():
        raise Conflict(_("The company is set up already. Change it in the admin."))
    scheduling.save_schedule(actor, schedule)
    install_policy()
    company.schedule = schedule
    scheduling.save_company(actor, company)
