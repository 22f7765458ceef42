from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from approvals import clock


class Mail(models.Model):
    to = models.EmailField(_("to"))
    subject = models.TextField(_("subject line"))
    body = models.TextField(_("text"))
    created_at = models.DateTimeField(_("created"), default=clock.now)
    sent_at = models.DateTimeField(_("sent"), null=True, blank=True)
    try_after = models.DateTimeField(_("next try"), default=timezone.now)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    error = models.TextField(_("last error"), blank=True)

    class Meta:
        verbose_name = _("mail")
        verbose_name_plural = _("outbox")
        ordering = ["-id"]
        indexes = [models.Index(fields=["try_after"], condition=models.Q(sent_at=None), name="unsent_mail")]

    def __str__(self) -> str:
        return self.subject
