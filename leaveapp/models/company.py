from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo, available_timezones

import holidays
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from approvals import clock
from approvals.refusals import Refusal
from leaveapp.shifts import Shift, parse_shifts, validate_shifts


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
    time_zone = models.CharField(_("time zone"), max_length=50, default="Asia/Taipei", validators=[validate_time_zone])
    schedule = models.ForeignKey(Schedule, models.PROTECT, verbose_name=_("usual schedule"))
    long_leave_hours = models.DecimalField(
        _("second approval above (hours)"), max_digits=6, decimal_places=2, default=Decimal(40)
    )
    is_demo = models.BooleanField(_("demo"), default=False, editable=False)

    class Meta:
        verbose_name = _("company")
        verbose_name_plural = _("company")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Company":
        company = cls.objects.select_related("schedule").first()
        if company is None:
            raise Refusal(gettext("No company is set up yet. An admin adds it in the admin."))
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
