"""Where an approval stands, in words. Cards, receipts, mail and tool results all use these."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from approvals import access
from approvals.locale import name_of
from approvals.models import Approval
from approvals.registry import approval_types


def names(users: Sequence[User]) -> str:
    return pgettext("between names", " or ").join(map(name_of, users)) or _("HR to name an approver")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts)).replace("。 ", "。")


def report(approval: Approval, answerers: Sequence[User] | None = None) -> str:
    """Passing the answerers saves their queries."""
    answered = approval.last_answered_step
    who = {"name": name_of(answered.answered_by) if answered else ""}
    if approval.is_open:
        waiting = {"names": names(access.answerers(approval) if answerers is None else answerers)}
        if access.is_put_off(approval):
            return _("Not decided yet: %(names)s has kept %(subject)s for later.") % (
                waiting | {"subject": approval.subject}
            )
        return sentences(_("%(name)s accepted.") % who if answered else "", _("Waiting for %(names)s.") % waiting)

    opening = {
        "accepted": "",
        "declined": _("%(name)s declined.") % who,
        "cancelled": _("%(name)s left this undecided, so it can be asked again.") % who,
        "returned": _("%(name)s sent this back.") % who,
        "expired": _("Nobody answered in time."),
        "superseded": _("This request no longer applies."),
    }[approval.status]
    by_answer = approval.status not in (Approval.Status.EXPIRED, Approval.Status.SUPERSEDED)
    comment = answered.comment if answered and by_answer else ""
    quoted = _("Comment: “%(comment)s”") % {"comment": comment} if comment else ""
    return sentences(opening, approval_types[approval.action].report(approval), quoted)
