from datetime import date
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import holidays
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from approvals.base import clock
from approvals.base.refusals import Refusal
from leaveapp.models.shifts import Shift, parse_shifts, validate_shifts


class Schedule(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    monday = models.CharField(
        _("Monday"),
        max_length=100,
        blank=True,
        validators=[validate_shifts],
        help_text=_("For example 09:00-13:00, 14:00-18:00. Leave a day off empty."),
    )
    tuesday = models.CharField(_("Tuesday"), max_length=100, blank=True, validators=[validate_shifts])
    wednesday = models.CharField(_("Wednesday"), max_length=100, blank=True, validators=[validate_shifts])
    thursday = models.CharField(_("Thursday"), max_length=100, blank=True, validators=[validate_shifts])
    friday = models.CharField(_("Friday"), max_length=100, blank=True, validators=[validate_shifts])
    saturday = models.CharField(_("Saturday"), max_length=100, blank=True, validators=[validate_shifts])
    sunday = models.CharField(_("Sunday"), max_length=100, blank=True, validators=[validate_shifts])

    class Meta:
        verbose_name = _("schedule")
        verbose_name_plural = _("schedules")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if not "".join(self._days).strip(" ,，"):
            raise ValidationError(gettext("Give working hours for at least one day."))

    @property
    def week(self) -> list[tuple[Shift, ...]]:
        return [parse_shifts(day) for day in self._days]

    @property
    def full_day(self) -> tuple[Shift, ...]:
        return max(self.week, key=lambda shifts: sum((end - start).total_seconds() for start, end in shifts))

    @property
    def _days(self) -> list[str]:
        return [self.monday, self.tuesday, self.wednesday, self.thursday, self.friday, self.saturday, self.sunday]


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(gettext("Give a time zone such as Asia/Taipei."))


def validate_country(code: str) -> None:
    if code not in holidays.list_supported_countries():
        raise ValidationError(gettext("Give a two-letter country code such as TW."))


class Company(models.Model):
    """There is one row."""

    name = models.CharField(_("name"), max_length=100)
    country = models.CharField(_("country"), max_length=2, default="TW", validators=[validate_country])
    subdivision = models.CharField(
        _("state or region"), max_length=30, blank=True, help_text=_("For regional holidays, such as BY in DE.")
    )
    time_zone = models.CharField(_("time zone"), max_length=50, default="Asia/Taipei", validators=[validate_time_zone])
    schedule = models.ForeignKey(Schedule, models.PROTECT, verbose_name=_("usual schedule"))
    long_leave_hours = models.DecimalField(
        _("second approval above (hours)"),
        max_digits=6,
        decimal_places=2,
        default=Decimal(40),
        validators=[MinValueValidator(0)],
    )
    away_warning_percent = models.PositiveSmallIntegerField(
        # xgettext:no-python-format
        _("warn above (% of the team away)"),
        default=50,
        validators=[MaxValueValidator(100)],
        help_text=_("100 turns the warning off."),
    )
    language = models.CharField(
        _("language of mail"),
        max_length=10,
        choices=settings.LANGUAGES,
        default="en",
        help_text=_("For people who have not chosen a language."),
    )
    tracked_since = models.DateField(
        _("tracked since"),
        blank=True,
        help_text=_("Periods that ended before this day are never deferred or paid out. Empty means today."),
    )
    # When HR last got the mail about balances to confirm.
    balances_asked_on = models.DateField(null=True, editable=False)
    # Raised by each change that may alter what people are granted. See `PeriodCheck`.
    policy_revision = models.PositiveIntegerField(default=0, editable=False)
    is_demo = models.BooleanField(_("demo"), default=False, editable=False)

    class Meta:
        verbose_name = _("company")
        verbose_name_plural = _("company")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.tracked_since = self.tracked_since or self.today
        super().save(*args, **kwargs)

    def clean(self) -> None:
        known = holidays.list_supported_countries().get(self.country)
        if self.subdivision and known is not None and self.subdivision not in known:
            message = gettext("Leave it empty, or give one of: %(codes)s.") % {"codes": ", ".join(known) or "–"}
            raise ValidationError({"subdivision": message})

    @classmethod
    def current(cls) -> "Company":
        company = cls.objects.select_related("schedule").first()
        if company is None:
            raise Refusal(gettext("No company is set up yet. An admin does that after signing in."))
        return company

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return clock.now().astimezone(self.zone).date()


class CalendarDay(models.Model):
    """Overrides the country's calendar: a company holiday, a typhoon day, or an extra working day."""

    day = models.DateField(_("date"), unique=True)
    name = models.CharField(_("name"), max_length=100)
    is_working = models.BooleanField(_("working day"), default=False)

    class Meta:
        verbose_name = _("calendar day")
        verbose_name_plural = _("calendar days")
        ordering = ["-day"]

    def __str__(self) -> str:
        return f"{self.day} {self.name}"
