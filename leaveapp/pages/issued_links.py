"""What HR sees after inviting people, or making their password links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leaveapp.accounts import reset_links
from leaveapp.actions.invitations import InvitationResult


def show(request: HttpRequest, outcome: InvitationResult, back: str) -> HttpResponse:
    for refusal in outcome.refusals:
        messages.error(request, refusal)
    if count := outcome.mailed:
        text = ngettext("%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count)
        messages.success(request, text % {"count": count})
    if outcome == InvitationResult():
        messages.warning(request, _("Nobody was invited. People who have a password or have left need no invitation."))
    if not outcome.links:
        return redirect(back)
    # Shown in this response and not after a redirect, which would mean storing them.
    context = {"links": outcome.links, "days": reset_links.LIFE.days, "back": back}
    response = render(request, "registration/links.html", context)
    add_never_cache_headers(response)
    return response
