"""A plain policy for any country. Its figures are a starting point, and no country's law."""

from datetime import date
from decimal import Decimal

from leaveapp.models import LeaveRule, LeaveType
from leaveapp.policies.presets.taiwan import NAMES

SINCE = date(2000, 1, 1)


def install(
    days_a_year: Decimal = Decimal(20), monthly: bool = False, carry_over_days: Decimal | None = Decimal(5)
) -> None:
    """With `monthly`, a twelfth is earned each month. Holidays come from the company's country and region."""
    rules = {
        "annual": LeaveRule(
            accrual=LeaveRule.Accrual.ACCRUING if monthly else LeaveRule.Accrual.YEARLY,
            days=days_a_year,
            is_prorated=True,
            unused=LeaveRule.Unused.CARRY_OVER,
            carry_over_days=carry_over_days,
        ),
        "sick": LeaveRule(accrual=LeaveRule.Accrual.UNLIMITED, needs_proof=True),
        "personal": LeaveRule(accrual=LeaveRule.Accrual.UNLIMITED, pay_percent=0),
        "compensatory": LeaveRule(accrual=LeaveRule.Accrual.QUOTA),
    }
    for position, (code, rule) in enumerate(rules.items(), 1):
        english, chinese, others = NAMES[code]
        names = {"name_en": english, "name_zh": chinese, "also_called": others, "position": 10 * position}
        rule.leave_type, is_new = LeaveType.objects.get_or_create(code=code, defaults=names)
        if is_new:
            rule.effective_from = SINCE
            rule.save()
