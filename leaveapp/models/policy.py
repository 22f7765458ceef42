from datetime import date
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from leaveapp.models.people import split_names


class LeaveType(models.Model):
    code = models.SlugField(_("code"), primary_key=True, max_length=30)
    name_en = models.CharField(_("English name"), max_length=50)
    name_zh = models.CharField(_("Chinese name"), max_length=50)
    also_called = models.TextField(
        _("also called"), blank=True, help_text=_("Words by which people ask for it in the chat, with commas.")
    )
    position = models.PositiveSmallIntegerField(_("position"), default=100)
    is_offered = models.BooleanField(_("offered"), default=True)

    class Meta:
        verbose_name = _("leave type")
        verbose_name_plural = _("leave types")
        ordering = ["position", "code"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.name_zh if (get_language() or "").startswith("zh") else self.name_en

    @property
    def other_names(self) -> list[str]:
        return split_names(self.also_called)

    def rule_on(self, day: date) -> "LeaveRule | None":
        return next((rule for rule in self.rules.all() if rule.effective_from <= day), None)


class LeaveRule(models.Model):
    """What a type gives from a date on. When the law changes, add a rule and keep the old one."""

    class Accrual(models.TextChoices):
        SENIORITY = "seniority", _("By seniority, on each anniversary")
        PRO_RATA = "pro_rata", _("By seniority, pro rata by calendar year")
        YEARLY = "yearly", _("Each calendar year")
        MONTHLY = "monthly", _("Each month")
        ACCRUING = "accruing", _("Each calendar year, a twelfth each month")
        QUOTA = "quota", _("A quota that HR opens")
        PER_LEAVE = "per_leave", _("A limit for each leave")
        UNLIMITED = "unlimited", _("As needed")

    class Unused(models.TextChoices):
        LAPSE = "lapse", _("End with their period")
        PAY_OUT = "pay_out", _("Paid out, unless a deferral is agreed")
        DEFER = "defer", _("Deferred for one year for everyone, then paid out")
        CARRY_OVER = "carry_over", _("Carried over up to a cap")

    leave_type = models.ForeignKey(LeaveType, models.CASCADE, related_name="rules", verbose_name=_("leave type"))
    effective_from = models.DateField(_("in force from"))
    accrual = models.CharField(_("granted"), max_length=12, choices=Accrual)
    days = models.DecimalField(
        _("days"), max_digits=5, decimal_places=2, default=Decimal(0), validators=[MinValueValidator(0)]
    )
    smaller_quotas = models.CharField(
        _("smaller quotas (days)"),
        max_length=50,
        blank=True,
        validators=[RegexValidator(r"^[0-9]{1,3}(\.[0-9]{1,2})?( *, *[0-9]{1,3}(\.[0-9]{1,2})?)*\Z")],
        help_text=_("Where the size depends on the event, such as 3, 6."),
    )
    quota_lasts_days = models.PositiveSmallIntegerField(
        _("days for which a quota lasts"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(3660)],
        help_text=_("From the first day of the request that opens it. Empty means a year."),
    )
    is_prorated = models.BooleanField(_("pro rata for those who join or leave"), default=False)
    unused = models.CharField(_("unused hours"), max_length=12, choices=Unused, default=Unused.LAPSE)
    carry_over_days = models.DecimalField(
        _("carry-over cap (days)"),
        max_digits=5,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("Empty means no cap."),
    )
    pay_percent = models.PositiveSmallIntegerField(_("pay (%)"), default=100, validators=[MaxValueValidator(100)])
    full_pay_after_months = models.PositiveSmallIntegerField(_("months of service needed for that pay"), default=0)
    early_pay_percent = models.PositiveSmallIntegerField(
        _("pay with less service (%)"), default=0, validators=[MaxValueValidator(100)]
    )
    unit_hours = models.DecimalField(
        _("unit (hours)"),
        max_digits=4,
        decimal_places=2,
        default=Decimal("0.5"),
        validators=[MinValueValidator(Decimal("0.25"))],
    )
    counts_calendar_days = models.BooleanField(_("counts calendar days"), default=False)
    needs_proof = models.BooleanField(_("proof may be asked for"), default=False)
    can_be_rejected = models.BooleanField(_("can be rejected"), default=True)
    counts_toward = models.ForeignKey(
        LeaveType, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("also counts toward")
    )
    days_not_counted = models.DecimalField(
        _("days a year that do not count toward it"), max_digits=5, decimal_places=2, default=Decimal(0)
    )
    note_en = models.TextField(_("note in English"), blank=True)
    note_zh = models.TextField(_("note in Chinese"), blank=True)

    class Meta:
        verbose_name = _("leave rule")
        verbose_name_plural = _("leave rules")
        ordering = ["-effective_from"]
        constraints = [models.UniqueConstraint(fields=["leave_type", "effective_from"], name="one_rule_a_day")]

    def __str__(self) -> str:
        return f"{self.leave_type} {self.effective_from}"

    def clean(self) -> None:
        if self.counts_toward_id and self.counts_toward_id == self.leave_type_id:
            raise ValidationError({"counts_toward": gettext("Choose another type, or leave it empty.")})

    @property
    def note(self) -> str:
        return self.note_zh if (get_language() or "").startswith("zh") else self.note_en

    @property
    def quota_sizes(self) -> list[Decimal]:
        """In days, smallest first. There are none where HR grants what it sees fit."""
        sizes = {*map(Decimal, self.smaller_quotas.replace(",", " ").split()), Decimal(self.days)}
        return sorted(days for days in sizes if 0 < days <= self.days)

    @property
    def has_balance(self) -> bool:
        return self.accrual not in (self.Accrual.PER_LEAVE, self.Accrual.UNLIMITED)


class SeniorityStep(models.Model):
    rule = models.ForeignKey(LeaveRule, models.CASCADE, related_name="steps")
    months = models.PositiveSmallIntegerField(_("months of service"))
    days = models.DecimalField(_("days"), max_digits=5, decimal_places=2, validators=[MinValueValidator(0)])

    class Meta:
        verbose_name = _("seniority step")
        verbose_name_plural = _("seniority steps")
        ordering = ["months"]
        constraints = [models.UniqueConstraint(fields=["rule", "months"], name="one_step_a_month")]

    def __str__(self) -> str:
        return f"{self.months}: {self.days}"
