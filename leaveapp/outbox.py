"""Mail is stored with the change that causes it, and sent at least once by a sweep."""

import logging
from contextlib import AbstractContextManager
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db.models import F
from django.utils import timezone

from approvals import clock
from approvals.locale import as_seen_by
from leaveapp.models import Company, Mail

logger = logging.getLogger(__name__)
BATCH = 50
LONGEST_WAIT_MINUTES = 360


def writing_to(reader: User) -> AbstractContextManager[None]:
    """Use the reader's language, or the company's if they have not chosen one."""
    return as_seen_by(reader, Company.objects.values_list("language", flat=True).first())


def queue(to: User, subject: str, *paragraphs: str) -> None:
    if to.email and to.is_active:
        Mail.objects.create(to=to.email, subject=" ".join(subject.split()), body="\n\n".join(filter(None, paragraphs)))


def send_due() -> None:
    if not settings.EMAIL_SERVER_SET:
        return
    for mail in Mail.objects.filter(sent_at=None, try_after__lte=timezone.now()).order_by("id")[:BATCH]:
        this = Mail.objects.filter(id=mail.id)
        # Moving the next try is the claim: if this process dies while sending, another sends it then.
        retry = timezone.now() + timedelta(minutes=min(2**mail.attempts, LONGEST_WAIT_MINUTES))
        if not this.filter(attempts=mail.attempts).update(try_after=retry, attempts=F("attempts") + 1):
            continue
        try:
            send_mail(mail.subject, mail.body, None, [mail.to])
        except (OSError, ValueError) as error:
            logger.warning("Mail %s was not sent: %s", mail.id, error)
            this.update(error=str(error))
        else:
            this.update(sent_at=clock.now(), error="")
