from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from leaveapp.actions import policy_changes
from leaveapp.admin.base import DayField, HRAdmin, HRInline, RecordInline, Task, actor_of
from leaveapp.models import LeaveRule, LeaveType, SeniorityStep
from leaveapp.policies import leave_rules


class RuleInline(RecordInline):
    model = LeaveRule
    fk_name = "leave_type"
    fields = ["effective_from", "accrual", "days", "pay_percent", "unused", "carry_over_days"]
    show_change_link = True


@admin.register(LeaveType)
class LeaveTypeAdmin(HRAdmin):
    list_display = ["code", "name_en", "name_zh", "is_offered", "position"]
    inlines = [RuleInline]

    def get_readonly_fields(self, request: HttpRequest, obj: LeaveType | None = None) -> list[str]:
        return ["code"] if obj else []

    def save_model(self, request: HttpRequest, obj: LeaveType, form: object, change: bool) -> None:
        with policy_changes.changing_policy(actor_of(request), obj):
            obj.save()

    def delete_model(self, request: HttpRequest, obj: LeaveType) -> None:
        with policy_changes.changing_policy(actor_of(request), obj):
            obj.delete()


class StepInline(HRInline):
    model = SeniorityStep


class SuccessorForm(forms.Form):
    effective_from = DayField(label=_("In force from"))


@admin.register(LeaveRule)
class LeaveRuleAdmin(HRAdmin):
    list_display = ["leave_type", "effective_from", "amount", "pay", "unused", "carry_over_days"]
    list_filter = ["leave_type"]
    ordering = ["leave_type__position", "-effective_from"]
    inlines = [StepInline]
    fieldsets = [
        (None, {"fields": ["leave_type", "effective_from"]}),
        (_("Amount"), {"fields": ["accrual", "days", "is_prorated", "unused", "carry_over_days"]}),
        (_("Quota"), {"fields": ["smaller_quotas", "quota_lasts_days"]}),
        (_("Pay"), {"fields": ["pay_percent", "full_pay_after_months", "early_pay_percent"]}),
        (_("Counting"), {"fields": ["unit_hours", "counts_calendar_days", "counts_toward", "days_not_counted"]}),
        (_("Approval"), {"fields": ["needs_proof", "can_be_rejected"]}),
        (_("Notes"), {"fields": ["note_en", "note_zh"]}),
    ]
    tasks = [
        Task(
            "copy",
            _("Copy to a new date"),
            _("When the law changes, copy the rule to that date and edit the copy. Earlier days keep this one."),
            SuccessorForm,
            lambda actor, rule, given: policy_changes.copy_rule(actor, rule, given["effective_from"]),
            then=lambda copy: f"../../../{copy.pk}/change/",
        )
    ]

    @admin.display(description=_("Amount"))
    def amount(self, rule: LeaveRule) -> str:
        return leave_rules.amount_in_words(rule)

    @admin.display(description=_("Pay"))
    def pay(self, rule: LeaveRule) -> str:
        return leave_rules.pay_in_words(rule)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        # The rule itself was saved just before, in the same transaction.
        with policy_changes.changing_policy(actor_of(request), form.instance.leave_type):
            super().save_related(request, form, formsets, change)

    def delete_model(self, request: HttpRequest, obj: LeaveRule) -> None:
        with policy_changes.changing_policy(actor_of(request), obj.leave_type):
            obj.delete()
