from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from approvals import clock
from approvals.append_only import AppendOnly
from leaveapp.models.leaves import Leave
from leaveapp.models.people import Employee
from leaveapp.models.policy import LeaveType


class Grant(AppendOnly):
    """A pot of hours that can be used between two dates. How many it holds is the sum of its entries."""

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="grants", verbose_name=_("employee"))
    leave_type = models.ForeignKey(LeaveType, models.PROTECT, related_name="+", verbose_name=_("leave type"))
    # Names the period or event, so that it is granted once however often it is asked for.
    key = models.CharField(_("key"), max_length=50)
    valid_from = models.DateField(_("valid from"))
    valid_until = models.DateField(_("valid until"))

    class Meta:
        verbose_name = _("grant")
        verbose_name_plural = _("grants")
        ordering = ["valid_until", "valid_from", "id"]
        constraints = [models.UniqueConstraint(fields=["employee", "leave_type", "key"], name="granted_once")]

    def __str__(self) -> str:
        return f"{self.employee_id} {self.leave_type_id} {self.valid_from} – {self.valid_until}"


class LedgerEntry(AppendOnly):
    class Kind(models.TextChoices):
        GRANT = "grant", _("Granted")
        ADJUST = "adjust", _("Adjusted")
        HOLD = "hold", _("Held")
        RELEASE = "release", _("Released")
        USE = "use", _("Used")
        REFUND = "refund", _("Returned")

    grant = models.ForeignKey(Grant, models.PROTECT, related_name="entries", verbose_name=_("grant"))
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    hours = models.DecimalField(_("hours"), max_digits=7, decimal_places=2)
    leave = models.ForeignKey(Leave, models.PROTECT, null=True, blank=True, related_name="entries")
    note = models.TextField(_("note"), blank=True)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("who")
    )
    at = models.DateTimeField(_("time"), default=clock.now)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger")
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} {self.hours}"


PENDING = (LedgerEntry.Kind.HOLD, LedgerEntry.Kind.RELEASE)
USED = (LedgerEntry.Kind.USE, LedgerEntry.Kind.REFUND)
