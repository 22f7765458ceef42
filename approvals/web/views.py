from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from approvals import access, correcting
from approvals.actor import Actor
from approvals.base.refusals import Refusal
from approvals.cards import card_for, cards_for
from approvals.deciding import decide
from approvals.locale import card_language
from approvals.models import Answer
from approvals.web.signed_in import SignedInRequest

PAGE_SIZE = 100
HISTORY_SIZE = 30


@require_GET
def inbox(request: SignedInRequest) -> HttpResponse:
    page = Paginator(sorted(access.waiting_for(request.user), key=access.is_put_off), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    cards = cards_for(request.user, list(page))
    context = {
        "page": page,
        "waiting": [card for card in cards if not card.is_put_off],
        "later": [card for card in cards if card.is_put_off],
    }
    return render(request, "approvals/inbox.html", context)


@require_GET
def asked(request: SignedInRequest) -> HttpResponse:
    cards = cards_for(request.user, access.awaited_by(request.user))
    return render(request, "approvals/asked.html", {"cards": cards})


@require_GET
def history(request: SignedInRequest) -> HttpResponse:
    cards = cards_for(request.user, access.recently_settled(request.user, HISTORY_SIZE))
    return render(request, "approvals/history.html", {"cards": cards})


@require_GET
def detail(request: SignedInRequest, approval_id: str) -> HttpResponse:
    return _show(request, approval_id)


@require_POST
def answer(request: SignedInRequest, approval_id: str) -> HttpResponse:
    given = Answer.RETURN if "send_back" in request.POST else request.POST.get("action", "")
    approval = access.get_approval(request.user, approval_id)
    try:
        with translation.override(card_language(request.user, approval)):
            decide(Actor(request.user), approval_id, given, request.POST, request.POST.get("version", ""))
    except Refusal as refusal:
        return _show(request, approval_id, refusal.http_status, refusal=refusal)
    return _show_changed(request, approval_id)


@require_http_methods(["GET", "POST"])
def correct(request: SignedInRequest, approval_id: str) -> HttpResponse:
    actor, approval = Actor(request.user), access.get_approval(request.user, approval_id)
    try:
        with translation.override(card_language(request.user, approval)):
            action = correcting.action_to_correct(actor, approval)
            if request.method == "POST":
                form = correcting.correct(actor, approval_id, request.POST, request.POST.get("version", ""))
            else:
                form = action.correction_form(approval)
    except Refusal as refusal:
        return _show(request, approval_id, refusal.http_status, refusal=refusal)
    if form.is_valid():
        return _show_changed(request, approval_id)
    correction = {"form": form, "template": action.correction_template, "version": approval.version}
    return _show(request, approval_id, 400 if form.errors else 200, correction=correction)


def _show(request: SignedInRequest, approval_id: str, status: int = 200, **context: Any) -> HttpResponse:
    card = card_for(request.user, access.get_approval(request.user, approval_id))
    template = "approvals/card.html" if "HX-Request" in request.headers else "approvals/detail.html"
    return render(request, template, {"card": card, **context}, status=status)


def _show_changed(request: SignedInRequest, approval_id: str) -> HttpResponse:
    return _show(request, approval_id) if "HX-Request" in request.headers else redirect("approval", approval_id)


@require_POST
def accept_many(request: SignedInRequest) -> HttpResponse:
    accepted = 0
    chosen = request.POST.getlist("chosen")
    for value in chosen:
        approval_id, _separator, version = value.partition(" ")
        try:
            decide(Actor(request.user), approval_id, Answer.ACCEPT, version=version)
        except Refusal as refusal:
            messages.error(request, f"{approval_id}: {refusal.message}")
        else:
            accepted += 1
    if accepted:
        text = ngettext("Accepted %(count)s request.", "Accepted %(count)s requests.", accepted)
        messages.success(request, text % {"count": accepted})
    if not chosen:
        messages.error(request, _("Tick the cards to accept first."))
    return redirect("inbox")
