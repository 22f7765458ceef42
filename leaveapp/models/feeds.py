from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leaveapp.models.people import Employee


class CalendarFeed(models.Model):
    """A private iCalendar address. Only the digest of its secret is stored."""

    class Scope(models.TextChoices):
        OWN = "own", _("My leave")
        TEAM = "team", _("My team")

    employee = models.ForeignKey(Employee, models.CASCADE, related_name="feeds", verbose_name=_("employee"))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scope = models.CharField(_("shows"), max_length=4, choices=Scope)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True)

    class Meta:
        verbose_name = _("calendar feed")
        verbose_name_plural = _("calendar feeds")
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.employee_id} {self.scope}"
