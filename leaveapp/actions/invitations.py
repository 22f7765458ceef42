"""Newcomers are invited by mail. With no mail server, HR gets their links to hand over."""

from dataclasses import dataclass, field

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals import audit
from approvals.actor import Actor
from approvals.base.refusals import Refusal
from approvals.locale import name_of
from leaveapp.accounts import reset_links, sso_provider
from leaveapp.actions import password_links
from leaveapp.models import Company, Employee, Invitation, Mail
from leaveapp.organisation import access, reporting_lines
from leaveapp.outgoing import outbox


@dataclass
class InvitationResult:
    mailed: int = 0
    links: list[tuple[User, str]] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def without_password() -> QuerySet[Employee]:
    """Nor have they come in through single sign-on."""
    no_password = Q(user__password="") | Q(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return (
        reporting_lines.active()
        .filter(no_password)
        .exclude(user__email="")
        .exclude(user__sign_on__in=sso_provider.sign_ons())
    )


def not_yet_invited() -> QuerySet[Employee]:
    return without_password().filter(invitation=None)


@transaction.atomic
def invite(actor: Actor, chosen: QuerySet[Employee]) -> InvitationResult:
    """Passes over those who have a password or have left."""
    access.require_hr(actor)
    company, outcome, invited = Company.current(), InvitationResult(), []
    for newcomer in without_password().filter(id__in=chosen.values("id")):
        try:
            _invite(actor, newcomer, company, outcome)
        except Refusal as refusal:
            outcome.refusals.append(refusal.message)
        else:
            invited.append(newcomer.id)
    if invited:
        audit.record_write("invited", "employees", actor, ids=invited)
    return outcome


def _invite(actor: Actor, newcomer: Employee, company: Company, outcome: InvitationResult) -> None:
    user = newcomer.user
    if not settings.EMAIL_SERVER_SET and not sso_provider.is_required_for(user):
        outcome.links.append((user, password_links.issue(actor, user)))
        return
    Invitation.objects.update_or_create(employee=newcomer, defaults={"sent_at": timezone.now()})
    if settings.EMAIL_SERVER_SET:
        _mail(user, actor.user, company)
        outcome.mailed += 1
    else:
        outcome.links.append((user, settings.SITE_URL))


def _mail(reader: User, inviter: User, company: Company) -> None:
    values = {
        "company": company.name,
        "inviter": name_of(inviter),
        "username": reader.get_username(),
        "days": reset_links.LIFE.days,
    }
    outbox.drop_links(reader)
    with outbox.writing_to(reader):
        subject = _("Your leave account at %(company)s") % values
        if sso_provider.is_required_for(reader):
            text = _("%(inviter)s invites you to ask for leave and see your balances. Use your company account here:")
            outbox.queue(reader, subject, text % values, settings.SITE_URL)
            return
        outbox.queue(
            reader,
            subject,
            _("%(inviter)s invites you to ask for leave and see your balances. Choose your password here:") % values,
            outbox.LINK,
            _("Your username is %(username)s.") % values,
            _("The link works once, for %(days)s days. After that, it offers to mail you a new one.") % values,
            link=Mail.Link.INVITATION,
        )
