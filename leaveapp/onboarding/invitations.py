"""Mail with a link on which a newcomer chooses a password."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from approvals import audit
from approvals.actor import Actor
from approvals.locale import name_of
from leaveapp import access, org, outbox
from leaveapp.models import Company, Employee, Invitation


class InvitationTokens(PasswordResetTokenGenerator):
    """Ends as a reset link does: with time, a password or a new mail address. A newer invitation ends it too."""

    key_salt = "leaveapp.onboarding.invitations"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        sent_at = Invitation.objects.filter(employee__user=user).values_list("sent_at", flat=True).first()
        return f"{super()._make_hash_value(user, timestamp)}{sent_at}"


tokens = InvitationTokens()


def without_password() -> QuerySet[Employee]:
    no_password = Q(user__password="") | Q(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return org.active().filter(no_password).exclude(user__email="")


def not_yet_invited() -> QuerySet[Employee]:
    return without_password().filter(invitation=None)


@transaction.atomic
def invite(actor: Actor, chosen: QuerySet[Employee]) -> int:
    """Passes over those who have a password or have left. Returns how many were invited."""
    access.require_hr(actor)
    company = Company.current()
    newcomers = list(without_password().filter(id__in=chosen.values("id")))
    Invitation.objects.bulk_create(
        [Invitation(employee=each, sent_at=timezone.now()) for each in newcomers],
        update_conflicts=True,
        unique_fields=["employee"],
        update_fields=["sent_at"],
    )
    for newcomer in newcomers:
        _mail(newcomer.user, actor.user, company)
    if newcomers:
        audit.record_write("invited", "employees", actor, ids=[each.id for each in newcomers])
    return len(newcomers)


def outcome(count: int) -> str:
    if not count:
        return _("Nobody was invited. People who have a password or have left need no invitation.")
    if settings.EMAIL_SERVER_SET:
        text = ngettext("%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count)
    else:
        text = ngettext(
            "No mail server is set, so %(count)s invitation is in the admin's outbox.",
            "No mail server is set, so %(count)s invitations are in the admin's outbox.",
            count,
        )
    return text % {"count": count}


def _mail(reader: User, inviter: User, company: Company) -> None:
    link = reverse("invitation", args=[urlsafe_base64_encode(force_bytes(reader.pk)), tokens.make_token(reader)])
    values = {
        "company": company.name,
        "inviter": name_of(inviter),
        "username": reader.get_username(),
        "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    with outbox.writing_to(reader):
        outbox.queue(
            reader,
            _("Your leave account at %(company)s") % values,
            _("%(inviter)s invites you to ask for leave and see your balances. Choose your password here:") % values,
            settings.SITE_URL + link,
            _("Your username is %(username)s.") % values,
            _("The link works once, for %(days)s days. After that, it offers to mail you a new one.") % values,
        )
