"""A person's list of chats, with who has read each, and the page that deletes them."""

import uuid

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods

from approvals.actor import Actor
from approvals.locale import name_of
from approvals.models import AuditEntry
from approvals.web.signed_in import SignedInRequest
from copilot.chat import retention
from copilot.models import Conversation

PAGE_SIZE = 50


@require_GET
def history(request: SignedInRequest) -> HttpResponse:
    own = Conversation.objects.filter(user=request.user)
    page = Paginator(own, PAGE_SIZE).get_page(request.GET.get("page"))
    readings = AuditEntry.objects.filter(action=retention.READ, subject__in=[str(each.id) for each in page])
    last_read: dict[str, dict[str, object]] = {}
    for reading in readings.select_related("actor").order_by("id"):
        if reading.actor:
            last_read.setdefault(reading.subject, {})[name_of(reading.actor)] = reading.at
    context = {
        "page": page,
        "chats": [(each, last_read.get(str(each.id), {}).items()) for each in page],
        "days": max(settings.COPILOT_CHAT_DAYS, 0),
        "leaver_days": retention.LEAVER_DAYS,
        "spared_until": own.filter(spared_until__gt=timezone.now()).values_list("spared_until", flat=True).first(),
    }
    return render(request, "copilot/history.html", context)


@require_http_methods(["GET", "POST"])
def delete(request: SignedInRequest, conversation_id: uuid.UUID | None = None) -> HttpResponse:
    """One conversation, or all. Another person's is as one that is gone already."""
    chosen = Conversation.objects.filter(user=request.user)
    if conversation_id:
        chosen = chosen.filter(id=conversation_id)
    if request.method == "POST":
        count = retention.delete(Actor(request.user), chosen)
        deleted = ngettext("%(count)s chat is deleted.", "%(count)s chats are deleted.", count)
        messages.success(request, deleted % {"count": count})
    elif first := chosen.first():
        return render(request, "copilot/delete.html", {"only": first if conversation_id else None})
    return redirect("chat-history")
