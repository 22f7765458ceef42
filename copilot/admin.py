from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from approvals.read_only_admin import ReadOnlyAdmin, ReadOnlyInline
from copilot.backends.checks import health
from copilot.backends.choice import configured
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


@admin.register(Conversation)
class ConversationAdmin(ReadOnlyAdmin):
    list_display = ["id", "user", "last_used_at"]
    list_select_related = ["user"]
    search_fields = ["user__username", "user__first_name"]
    inlines = [TurnInline, ReceiptInline]


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin):
    list_display = ["id", "created_at", "status", "language", "rating", "advice"]
    list_filter = ["status", "rating", "language"]
    ordering = ["-id"]
    fields = ["conversation", "message", "status", "reply", "withheld_reply", "advice", "rating", "noticed", "plan"]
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
