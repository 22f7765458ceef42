import secrets

from django.conf import settings
from django.core.files.storage import FileSystemStorage
from django.db import models
from django.utils.translation import gettext_lazy as _

from approvals.base import clock
from leaveapp.models.leaves import Leave


def uploads() -> FileSystemStorage:
    return FileSystemStorage(settings.DATA_DIR / "uploads")


def stored_name(attachment: "Attachment", original_name: str) -> str:
    # The original name may tell of an illness, and is the uploader's to choose: neither belongs on disk.
    return f"attachments/{secrets.token_hex(16)}"


class Attachment(models.Model):
    leave = models.ForeignKey(Leave, models.CASCADE, related_name="attachments")
    file = models.FileField(_("file"), storage=uploads, upload_to=stored_name)
    original_name = models.CharField(_("file name"), max_length=255)
    size = models.PositiveIntegerField(_("size (bytes)"))
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("uploaded by")
    )
    uploaded_at = models.DateTimeField(_("uploaded"), default=clock.now)

    class Meta:
        verbose_name = _("attachment")
        verbose_name_plural = _("attachments")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.original_name
