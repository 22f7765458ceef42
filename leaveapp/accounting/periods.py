"""The sweep that grants each period, follows changes of policy, and closes what has ended."""

from django.db import transaction
from django.db.models import F, Min

from approvals import live
from leaveapp.accounting import closing, grants, ledger
from leaveapp.models import Company, Employee, PeriodCheck
from leaveapp.models.shifts import DAY
from leaveapp.organisation import access
from leaveapp.policies import leave_rules
from leaveapp.worktime.working_time import WorkingTime

BATCH = 100
# Done at once, so that a small company sees the effect of a change without waiting for the sweep.
FIRST_BATCH = 20


def sweep(limit: int = BATCH) -> None:
    company = Company.objects.first()
    if company is None:
        return
    up_to_date = PeriodCheck.objects.filter(due_on__gt=company.today, policy_revision=company.policy_revision)
    # Those who have left were settled then.
    due = Employee.objects.exclude(left_on__isnull=False, user__is_active=False).exclude(period_check__in=up_to_date)
    for employee_id in due.values_list("id", flat=True)[:limit]:
        bring_up_to_date(employee_id)


def policy_changed() -> None:
    """Have everyone's open periods looked at again."""
    Company.objects.update(policy_revision=F("policy_revision") + 1)
    transaction.on_commit(lambda: sweep(FIRST_BATCH), robust=True)


@transaction.atomic
def bring_up_to_date(employee_id: str) -> None:
    access.lock_employee(employee_id)
    employee = Employee.objects.select_related("user").get(id=employee_id)
    # The revision is read before the policy, so that a change made in between is not taken as seen.
    work = WorkingTime(employee)
    kinds, company, today = list(leave_rules.leave_types()), work.company, work.company.today
    closed_kinds = [kind for kind in kinds if closing.is_closed_by_policy(kind)]

    checked_on = PeriodCheck.objects.filter(employee=employee).values_list("checked_on", flat=True).first()
    since = min(checked_on or closing.tracked_since(employee, company), employee.left_on or today, today)
    for kind in closed_kinds:
        # Unused hours are owed even to someone who never looked at their balance.
        if kind.is_offered:
            grants.make_between(employee, work, kind, since, today)
    for grant in grants.true_up(employee, work, kinds):
        ledger.rebook(employee, grant.leave_type, grant.valid_from, grant.valid_until)
        live.publish([employee.user_id], "leaves", employee.id)
    closing.close_ended(employee, kinds)

    still_open = employee.grants.filter(leave_type__in=closed_kinds, valid_until__gte=today)
    next_end = still_open.aggregate(day=Min("valid_until"))["day"]
    changes = [day for kind in kinds for day in grants.next_rule_changes(kind, today)]
    due_on = min([grants.next_month(today), *changes, *([next_end + DAY] if next_end else [])])
    check = {"checked_on": today, "due_on": due_on, "policy_revision": company.policy_revision}
    PeriodCheck.objects.update_or_create(employee=employee, defaults=check)
