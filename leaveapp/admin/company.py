from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from leaveapp.actions import scheduling
from leaveapp.admin.base import HRAdmin, actor_of, is_hr
from leaveapp.admin.demo_reset import reset_fixtures
from leaveapp.models import CalendarDay, Company, Schedule


@admin.register(Company)
class CompanyAdmin(HRAdmin):
    list_display = ["name", "country", "time_zone", "schedule", "tracked_since"]

    def get_urls(self) -> list[URLPattern]:
        return [path("reset/", self.admin_site.admin_view(reset_fixtures), name="reset_fixtures"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest, obj: Company | None = None) -> bool:
        return is_hr(request) and not Company.objects.exists()

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Only the setup also installs a policy.
        return redirect("setup-company") if self.has_add_permission(request) else super().add_view(request)

    def has_delete_permission(self, request: HttpRequest, obj: Company | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Company, form: object, change: bool) -> None:
        scheduling.save_company(actor_of(request), obj)


@admin.register(Schedule)
class ScheduleAdmin(HRAdmin):
    list_display = ["name", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

    def save_model(self, request: HttpRequest, obj: Schedule, form: object, change: bool) -> None:
        scheduling.save_schedule(actor_of(request), obj)

    def delete_model(self, request: HttpRequest, obj: Schedule) -> None:
        scheduling.remove_schedule(actor_of(request), obj)


@admin.register(CalendarDay)
class CalendarDayAdmin(HRAdmin):
    list_display = ["day", "name", "is_working"]
    date_hierarchy = "day"

    def save_model(self, request: HttpRequest, obj: CalendarDay, form: object, change: bool) -> None:
        scheduling.save_calendar_day(actor_of(request), obj)

    def delete_model(self, request: HttpRequest, obj: CalendarDay) -> None:
        scheduling.remove_calendar_day(actor_of(request), obj)
