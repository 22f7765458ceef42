"""Taiwan's statutory minimums. HR should check them against the current statute."""

from datetime import date
from typing import Any

from leaveapp.models import LeaveRule, LeaveType, SeniorityStep

SINCE = date(2017, 1, 1)
ANNUAL_DAYS = {6: 3, 12: 7, 24: 10, 36: 14, 60: 15} | {12 * years: years + 6 for years in range(10, 25)}

# Code: English name, Chinese name, and what else people call it or give as its cause.
NAMES = {
    "annual": (
        "Annual leave",
        "特休",
        "annual, PTO, vacation, paid time off, paid leave, holiday leave, 特別休假, 特假, 年假, 年休",
    ),
    "sick": (
        "Sick leave",
        "病假",
        "sick, ill, unwell, fever, flu, migraine, food poisoning, medical leave, 生病, 發燒, 感冒, 不舒服, 腸胃炎",
    ),
    "personal": ("Personal leave", "事假", "personal, unpaid leave"),
    "family_care": ("Family care leave", "家庭照顧假", "family care, family leave, 家庭照顧, 家照假, 照顧假"),
    "menstrual": ("Menstrual leave", "生理假", "menstrual, period leave, 生理期, 經痛, 生理痛"),
    "marriage": ("Marriage leave", "婚假", "marriage, wedding leave"),
    "bereavement": ("Bereavement leave", "喪假", "bereavement, funeral, compassionate leave, 奔喪"),
    "maternity": ("Maternity leave", "產假", "maternity"),
    "prenatal": ("Prenatal leave", "產檢假", "prenatal, 產檢"),
    "paternity": ("Paternity leave", "陪產檢及陪產假", "paternity, 陪產假, 陪產檢假, 陪產檢, 陪產"),
    "official": ("Official leave", "公假", "official, jury duty, 教召"),
    "compensatory": ("Compensatory leave", "補休", "compensatory, comp time, comp day, comp off, in lieu, TOIL, 換休"),
}

RULES: list[tuple[str, dict[str, Any]]] = [
    ("annual", {"accrual": "seniority", "unused": "pay_out"}),
    ("sick", {"accrual": "yearly", "days": 30, "pay_percent": 50, "needs_proof": True}),
    ("personal", {"accrual": "yearly", "days": 14, "pay_percent": 0}),
    (
        "family_care",
        {"accrual": "yearly", "days": 7, "pay_percent": 0, "can_be_rejected": False, "counts_toward_id": "personal"},
    ),
    (
        "menstrual",
        {
            "accrual": "monthly",
            "days": 1,
            "pay_percent": 50,
            "can_be_rejected": False,
            "counts_toward_id": "sick",
            "days_not_counted": 3,
        },
    ),
    ("marriage", {"accrual": "quota", "days": 8, "needs_proof": True}),
    ("marriage", {"accrual": "quota", "days": 14, "needs_proof": True, "effective_from": date(2026, 10, 1)}),
    (
        "bereavement",
        {
            "accrual": "quota",
            "days": 8,
            "smaller_quotas": "3, 6",
            "quota_lasts_days": 100,
            "needs_proof": True,
            "note_en": "8, 6 or 3 days by relation. It may be split.",
            "note_zh": "依親等給 8、6 或 3 天，可分次請。",
        },
    ),
    (
        "maternity",
        {
            "accrual": "per_leave",
            "days": 56,
            "counts_calendar_days": True,
            "full_pay_after_months": 6,
            "early_pay_percent": 50,
            "needs_proof": True,
            "note_en": "8 weeks. Half pay with under 6 months of service.",
            "note_zh": "8 週。年資未滿 6 個月者半薪。",
        },
    ),
    ("prenatal", {"accrual": "quota", "days": 7, "needs_proof": True}),
    ("paternity", {"accrual": "quota", "days": 7, "needs_proof": True}),
    ("official", {"accrual": "unlimited", "needs_proof": True}),
    ("compensatory", {"accrual": "quota"}),
]


def install(by_calendar_year: bool = False) -> None:
    """Add the types that are missing. Annual leave is granted on each anniversary, or pro rata by calendar year."""
    missing = NAMES.keys() - set(LeaveType.objects.values_list("code", flat=True))
    LeaveType.objects.bulk_create(
        LeaveType(code=code, name_en=english, name_zh=chinese, also_called=others, position=10 * position)
        for position, (code, (english, chinese, others)) in enumerate(NAMES.items(), 1)
        if code in missing
    )
    LeaveRule.objects.bulk_create(
        LeaveRule(leave_type_id=code, **{"effective_from": SINCE, **values})
        for code, values in RULES
        if code in missing
    )
    if "annual" in missing:
        annual = LeaveRule.objects.get(leave_type="annual")
        SeniorityStep.objects.bulk_create(
            SeniorityStep(rule=annual, months=months, days=days) for months, days in ANNUAL_DAYS.items()
        )
        if by_calendar_year:
            annual.accrual = LeaveRule.Accrual.PRO_RATA
            annual.save()
