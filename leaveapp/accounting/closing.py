"""What becomes of the hours left in a period that has ended. Callers hold the employee's lock.

Nothing marks a period as closed. Closing moves out whatever is left in it, so it can run late, twice,
or again when hours come back. It passes over a period whose balance is `unconfirmed`.
"""

from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.db.models import Min, QuerySet
from django.utils.translation import gettext as _

from approvals import audit, live
from approvals.actor import Actor
from approvals.base import wording
from leaveapp.accounting import grants, ledger, quotas, unconfirmed
from leaveapp.accounting.balances import ZERO, GrantBalance, stored_grant_balances
from leaveapp.accounting.entitlement import YEAR, dues_on
from leaveapp.models import Company, Deferral, Employee, Grant, Leave, LeaveRule, LeaveType, LedgerEntry
from leaveapp.models.ledger import CARRIED_KEY
from leaveapp.models.shifts import DAY
from leaveapp.outgoing import outbox
from leaveapp.policies import leave_rules
from leaveapp.worktime.working_time import WorkingTime

Kind = LedgerEntry.Kind
Unused = LeaveRule.Unused
FATES = (Kind.CARRY_OUT, Kind.PAYOUT, Kind.LAPSE)


def book(leave: Leave, by: User | None) -> None:
    """`ledger.book`, and then close again any ended period that it changed."""
    after_change(leave.employee, ledger.book(leave, by))


def after_change(employee: Employee, changed: list[Grant]) -> None:
    if not changed:
        return
    quotas.take_back_unused(changed)
    if employee.has_left or min(grant.valid_until for grant in changed) < Company.current().today:
        close_ended(employee, list(leave_rules.leave_types()))


def tracked_since(employee: Employee, company: Company) -> date:
    """Periods that ended before this day were settled somewhere else."""
    return max(company.tracked_since, employee.recorded_on)


def is_closed_by_policy(kind: LeaveType) -> bool:
    return any(rule.unused != Unused.LAPSE for rule in kind.rules.all())


def close_ended(employee: Employee, kinds: list[LeaveType]) -> None:
    """Close each ended period, oldest first. For someone who has left, every period has ended."""
    company = Company.current()
    ended = employee.grants.all() if employee.has_left else employee.grants.filter(valid_until__lt=company.today)
    for period in unconfirmed.periods(company, employee):
        ended = ended.exclude(leave_type=period.grant.leave_type, valid_until=period.grant.valid_until)
    for kind in filter(is_closed_by_policy, kinds):
        last = tracked_since(employee, company) - DAY
        # Looked up afresh each time: closing one period can open another that has ended too.
        while last := ended.filter(leave_type=kind, valid_until__gt=last).aggregate(day=Min("valid_until"))["day"]:
            rule = kind.rule_on(min(last, employee.left_on or last))
            if rule and rule.unused != Unused.LAPSE:
                _close(employee, rule, last)


def entries_of(employee: Employee, kind: LeaveType, last: date) -> QuerySet[LedgerEntry]:
    """The lines of the period that ends on `last`."""
    return LedgerEntry.objects.filter(grant__employee=employee, grant__leave_type=kind, grant__valid_until=last)


def moved_out(employee: Employee, kind: LeaveType, last: date) -> dict[Kind, Decimal]:
    moved = dict.fromkeys(FATES, ZERO)
    for entry in entries_of(employee, kind, last).filter(kind__in=FATES):
        moved[Kind(entry.kind)] -= entry.hours
    return moved


def reopen(employee: Employee, kind: LeaveType, last: date, actor: Actor | None) -> None:
    """Take back all that closing moved out of a period, so that it can be closed on other figures."""
    moved, by = moved_out(employee, kind, last), actor.user if actor else None
    if not any(moved.values()):
        return
    for entry in list(entries_of(employee, kind, last).filter(kind__in=FATES)):
        LedgerEntry.objects.create(grant_id=entry.grant_id, kind=entry.kind, hours=-entry.hours, by=by)
    audit.record_write("period_reopened", employee.id, actor, leave_type=kind.code, **_in_figures(last, moved))
    with outbox.writing_to(employee.user):
        said = _(
            "HR has given your opening balance. These hours, from the period that ended on %(day)s, are recounted."
        )
        _mail(employee, kind, said % {"day": wording.day(last)}, moved)
    if moved[Kind.CARRY_OUT]:
        target = employee.grants.get(leave_type=kind, key=f"{CARRIED_KEY}{last + DAY}")
        reopen(employee, kind, target.valid_until, actor)
        LedgerEntry.objects.create(grant=target, kind=Kind.CARRY_IN, hours=-moved[Kind.CARRY_OUT], by=by)
        if _given_as_deferred(target):
            # HR has said since how many hours the next period had from this one, and that stands.
            LedgerEntry.objects.create(grant=target, kind=Kind.OPENING, hours=moved[Kind.CARRY_OUT], by=by)
        ledger.rebook(employee, kind, target.valid_from, target.valid_until)


def _close(employee: Employee, rule: LeaveRule, last: date) -> None:
    kind = rule.leave_type
    grant_balances = _ending_on(employee, kind, last)
    if unspent := [
        grant_balance
        for grant, grant_balance in grant_balances.items()
        if grant.is_carried and grant_balance.remaining > 0
    ]:
        # Deferred hours are used first, even those that came back after later leave was charged elsewhere.
        ledger.rebook(employee, kind, unspent[0].valid_from, last)
        grant_balances = _ending_on(employee, kind, last)

    left = sum((grant_balance.remaining for grant_balance in grant_balances.values()), ZERO)
    carried_before = sum((grant_balance.carried_out for grant_balance in grant_balances.values()), ZERO)
    moved = dict.fromkeys(FATES, ZERO)
    for grant, grant_balance in grant_balances.items():
        # Leave filed late for this period was taken from hours that would otherwise have lapsed.
        if (restored := min(-grant_balance.remaining, grant_balance.lapsed)) > 0:
            LedgerEntry.objects.create(grant=grant, kind=Kind.LAPSE, hours=restored)
            left += restored
    for grant, grant_balance in grant_balances.items():
        if (hours := min(grant_balance.remaining, left)) <= 0:
            continue
        left -= hours
        for fate, share in _fates(employee, rule, grant, hours, carried_before + moved[Kind.CARRY_OUT]).items():
            if share:
                LedgerEntry.objects.create(grant=grant, kind=fate, hours=-share)
                moved[fate] += share

    if moved[Kind.CARRY_OUT]:
        first = last + DAY
        # For someone hired on 29 February, the year before a leap day is a day longer.
        ends = [due.valid_until for due in dues_on(employee, WorkingTime(employee), kind, first)]
        target = grants.carried_into(employee, kind, first, max([*ends, first + YEAR - DAY]))
        LedgerEntry.objects.create(grant=target, kind=Kind.CARRY_IN, hours=moved[Kind.CARRY_OUT])
        # A period that waited for HR may carry hours that the next one's opening balance has brought in already.
        if not carried_before and (twice := min(moved[Kind.CARRY_OUT], _given_as_deferred(target))) > 0:
            LedgerEntry.objects.create(grant=target, kind=Kind.OPENING, hours=-twice)
        ledger.rebook(employee, kind, target.valid_from, target.valid_until)
    if any(moved.values()):
        _tell(employee, kind, last, moved)


def _given_as_deferred(target: Grant) -> Decimal:
    entries = entries_of(target.employee, target.leave_type, target.valid_until)
    return sum((entry.hours for entry in entries.filter(kind=Kind.OPENING, grant__key__startswith=CARRIED_KEY)), ZERO)


def _ending_on(employee: Employee, kind: LeaveType, last: date) -> dict[Grant, GrantBalance]:
    grant_balances = stored_grant_balances(employee, [kind], last, last)
    return {
        grant_balance.grant: grant_balance
        for grant_balance in grant_balances
        if grant_balance.grant and grant_balance.valid_until == last
    }


def _fates(employee: Employee, rule: LeaveRule, grant: Grant, hours: Decimal, carried: Decimal) -> dict[Kind, Decimal]:
    # A period that ended while they still worked here keeps its cap, however late it is closed.
    if employee.has_left and (employee.left_on or date.max) <= grant.valid_until:
        return {Kind.PAYOUT: hours}
    if rule.unused == Unused.CARRY_OVER:
        if rule.carry_over_days is None:
            return {Kind.CARRY_OUT: hours}
        cap = round(rule.carry_over_days * WorkingTime(employee).day_hours(grant.valid_until), 2)
        kept = min(hours, max(cap - carried, ZERO))
        return {Kind.CARRY_OUT: kept, Kind.LAPSE: hours - kept}
    is_agreed = rule.unused == Unused.DEFER or Deferral.objects.filter(grant=grant).exists()
    return {Kind.CARRY_OUT if is_agreed and not grant.is_carried else Kind.PAYOUT: hours}


def _tell(employee: Employee, kind: LeaveType, last: date, moved: dict[Kind, Decimal]) -> None:
    audit.record_write("period_closed", employee.id, None, leave_type=kind.code, **_in_figures(last, moved))
    live.publish([employee.user_id], "leaves", employee.id)
    with outbox.writing_to(employee.user):
        said = _("A period of %(type)s ended on %(day)s.") % {"type": kind, "day": wording.day(last)}
        _mail(employee, kind, said, moved)


def _in_figures(last: date, moved: dict[Kind, Decimal]) -> dict[str, object]:
    return {"last_day": str(last), **{fate.value: float(hours) for fate, hours in moved.items() if hours}}


def _mail(employee: Employee, kind: LeaveType, said: str, moved: dict[Kind, Decimal]) -> None:
    lines = "\n".join(f"{fate.label}: {wording.hours(hours)}" for fate, hours in moved.items() if hours)
    outbox.queue(employee.user, _("Your unused hours of %(type)s") % {"type": kind}, said, lines)
