from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leaveapp.models.people import Employee


class SetupKey(models.Model):
    """The digest of the secret that lets its holder create the first account. There is at most one row."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "setup key"


class Invitation(models.Model):
    """The latest invitation that someone was sent."""

    employee = models.OneToOneField(Employee, models.CASCADE, related_name="invitation", verbose_name=_("employee"))
    sent_at = models.DateTimeField(_("sent"), default=timezone.now)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        ordering = ["-sent_at"]

    def __str__(self) -> str:
        return str(self.employee_id)
