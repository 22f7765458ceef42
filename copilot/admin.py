from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from approvals import audit
from approvals.actor import Actor
from approvals.base.read_only_admin import ReadOnlyAdmin, ReadOnlyInline
from approvals.models import Door
from copilot.backends.choice import configured
from copilot.chat import retention
from copilot.model_checks import health
from copilot.models import Call, Conversation, ModelCall, Receipt, Turn


class CallInline(ReadOnlyInline):
    model = Call
    fields = ["tool", "arguments", "blocked", "approval", "result"]


class ModelCallInline(ReadOnlyInline):
    model = ModelCall


class TurnInline(ReadOnlyInline):
    model = Turn
    fields = ["message", "status", "reply", "created_at"]
    show_change_link = True


class ReceiptInline(ReadOnlyInline):
    model = Receipt


class ChatAdmin(ReadOnlyAdmin):
    """People's words are only on a row's own page, and each opening of that is audited. Lists must show none."""

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        row = context["original"]
        conversation, part = (row.conversation, {"turn": row.id}) if isinstance(row, Turn) else (row, {})
        assert isinstance(request.user, User)
        reader, owner = Actor(request.user, Door.ADMIN), conversation.user.get_username()
        audit.record_write(retention.READ, str(conversation.id), reader, owner=owner, **part)
        return super().render_change_form(request, context, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column in the address, and `?message__contains=` would be a search with no record.
        return lookup.partition("__")[0] in self.list_filter


@admin.register(Conversation)
class ConversationAdmin(ChatAdmin):
    list_display = ["id", "user", "last_used_at"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__first_name"]
    inlines = [TurnInline, ReceiptInline]


@admin.register(Turn)
class TurnAdmin(ChatAdmin):
    list_display = ["id", "created_at", "status", "language", "rating", "advice"]
    list_filter = ["status", "rating", "language"]
    ordering = ["-id"]
    fields = ["conversation", "message", "status", "reply", "withheld_reply", "advice", "rating", "parsed", "plan"]
    inlines = [ModelCallInline, CallInline]

    def get_urls(self) -> list[URLPattern]:
        return [path("model/", self.admin_site.admin_view(self.model_health), name="model-health"), *super().get_urls()]

    def model_health(self, request: HttpRequest) -> HttpResponse:
        context = {
            "title": _("Model"),
            "model": configured(),
            "findings": health(),
            "last_failure": Turn.objects.exclude(advice="").last(),
        }
        return render(request, "copilot/model_health.html", self.admin_site.each_context(request) | context)
