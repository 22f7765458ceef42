"""Looking up the policy, and saying it in words."""

from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from approvals.base import wording
from approvals.base.refusals import Refusal
from leaveapp.models import Company, Leave, LeaveRule, LeaveType, SeniorityStep
from leaveapp.worktime import unbroken_absence


def leave_types() -> QuerySet[LeaveType]:
    return LeaveType.objects.prefetch_related("rules__steps")


def rules_in_force(day: date) -> list[LeaveRule]:
    return [rule for kind in leave_types().filter(is_offered=True) if (rule := kind.rule_on(day))]


def get_rule(code: str, day: date) -> LeaveRule:
    kind = leave_types().filter(code=code, is_offered=True).first()
    if kind is None:
        codes = ", ".join(LeaveType.objects.filter(is_offered=True).values_list("code", flat=True))
        hint = f"leave_type is one of: {codes}. See list_leave_types."
        raise Refusal(_("There is no such leave type. Choose one from the list."), hint=hint, field="leave_type")
    if rule := kind.rule_on(day):
        return rule
    message = _("%(type)s is not in force on %(day)s. Ask HR.") % {"type": kind, "day": wording.day(day)}
    raise Refusal(message, field="leave_type")


def is_long(leave: Leave) -> bool:
    """Whether it needs a second approval."""
    return unbroken_absence.around(leave).hours > Company.current().long_leave_hours


def amount_in_words(rule: LeaveRule) -> str:
    days = {"days": wording.number(rule.days)}
    match rule.accrual:
        case LeaveRule.Accrual.SENIORITY:
            return _steps_in_words(rule)
        case LeaveRule.Accrual.PRO_RATA:
            return _("%(steps)s; pro rata by calendar year") % {"steps": _steps_in_words(rule)}
        case LeaveRule.Accrual.ACCRUING:
            return _("%(days)s days a calendar year, a twelfth each month") % days
        case LeaveRule.Accrual.YEARLY:
            return _("%(days)s days a calendar year") % days
        case LeaveRule.Accrual.MONTHLY:
            return (_("%(days)s day a month") if rule.days == 1 else _("%(days)s days a month")) % days
        case LeaveRule.Accrual.QUOTA if rule.days:
            return _("Up to %(days)s days; HR opens a quota for the event") % days
        case LeaveRule.Accrual.QUOTA:
            return _("As granted by HR")
        case LeaveRule.Accrual.PER_LEAVE:
            return _("Up to %(days)s days each time") % days
    return _("As needed")


def pay_in_words(rule: LeaveRule) -> str:
    named = {100: _("Full pay"), 50: _("Half pay"), 0: _("Unpaid")}
    return named.get(rule.pay_percent) or _("%(percent)s%% of pay") % {"percent": rule.pay_percent}


def unused_in_words(rule: LeaveRule) -> str:
    """Empty for a cap such as sick leave's, of which nobody expects anything to be kept."""
    if rule.unused == LeaveRule.Unused.LAPSE:
        return ""
    if rule.unused != LeaveRule.Unused.CARRY_OVER:
        return rule.get_unused_display()
    if rule.carry_over_days is None:
        return _("All carried over")
    return _("Carried over up to %(days)s days") % {"days": wording.number(rule.carry_over_days)}


def _is_one_more_a_year(earlier: SeniorityStep, later: SeniorityStep) -> bool:
    return later.months - earlier.months == 12 and later.days - earlier.days == 1


def _steps_in_words(rule: LeaveRule) -> str:
    steps = list(rule.steps.all())
    last = len(steps) - 1
    while last > 0 and _is_one_more_a_year(steps[last - 1], steps[last]):
        last -= 1
    said = [_step_in_words(step.months, wording.number(step.days)) for step in steps]
    if len(steps) - last > 2:
        said[last + 1 :] = [_("then one more a year up to %(days)s") % {"days": wording.number(steps[-1].days)}]
    return wording.listed(said)


def _step_in_words(months: int, days: str) -> str:
    if months % 12:
        return _("%(days)s days at %(months)s months") % {"days": days, "months": months}
    return _("%(days)s days at year %(years)s") % {"days": days, "years": months // 12}
