"""HR's changes to when people work. Each takes the edited row, saves it, and has leave counted again."""

from datetime import date

from django.db import transaction
from django.db.models import Model, Q
from django.forms import model_to_dict

from approvals import audit
from approvals.actor import Actor
from leaveapp.accounting import periods
from leaveapp.actions import recounting, second_person
from leaveapp.models import CalendarDay, Company, Leave, Schedule, ScheduleChange
from leaveapp.organisation import access


@transaction.atomic
def save_calendar_day(actor: Actor, override: CalendarDay) -> None:
    """Reaches past leave too: a typhoon day is often entered afterwards."""
    access.require_hr(actor)
    moved_from = CalendarDay.objects.filter(pk=override.pk).values_list("day", flat=True).first()
    override.save()
    audit.record_write("calendar_day_saved", str(override.day), actor, name=override.name, working=override.is_working)
    for day in {override.day, moved_from or override.day}:
        recounting.queue(actor, Leave.objects.all(), day, day, str(override))


@transaction.atomic
def remove_calendar_day(actor: Actor, override: CalendarDay) -> None:
    access.require_hr(actor)
    override.delete()
    audit.record_write("calendar_day_removed", str(override.day), actor, name=override.name)
    recounting.queue(actor, Leave.objects.all(), override.day, override.day, str(override.day))


@second_person.checked
def save_schedule(actor: Actor, schedule: Schedule) -> None:
    access.require_hr(actor)
    stored = Schedule.objects.filter(pk=schedule.pk).first()
    schedule.save()
    audit.record_write("schedule_saved", f"schedule:{schedule.pk}", actor, **_changes(stored, schedule))
    company = Company.objects.first()
    if company and stored and stored.week != schedule.week:
        users = ScheduleChange.objects.filter(schedule=schedule).values("employee")
        affected = Q() if company.schedule == schedule else Q(employee__in=users)
        recounting.queue(actor, Leave.objects.filter(affected), company.today, None, schedule.name)
        periods.policy_changed()


@transaction.atomic
def remove_schedule(actor: Actor, schedule: Schedule) -> None:
    """Only one that nobody works can be deleted."""
    access.require_hr(actor)
    audit.record_write("schedule_removed", f"schedule:{schedule.pk}", actor, name=schedule.name)
    schedule.delete()


@second_person.checked
def save_schedule_change(actor: Actor, change: ScheduleChange) -> None:
    access.require_hr(actor)
    access.lock_employee(change.employee_id)
    moved_from = ScheduleChange.objects.filter(pk=change.pk).values_list("since", flat=True).first()
    change.save()
    _after_personal_change(actor, "personal_schedule_saved", change, min(change.since, moved_from or change.since))


@second_person.checked
def remove_schedule_change(actor: Actor, change: ScheduleChange) -> None:
    access.require_hr(actor)
    access.lock_employee(change.employee_id)
    change.delete()
    _after_personal_change(actor, "personal_schedule_removed", change, change.since)


def _after_personal_change(actor: Actor, what: str, change: ScheduleChange, since: date) -> None:
    audit.record_write(what, change.employee_id, actor, schedule=change.schedule.name, since=str(change.since))
    periods.bring_up_to_date(change.employee_id)
    leaves = Leave.objects.filter(employee=change.employee_id)
    recounting.queue(actor, leaves, max(since, Company.current().today), None, change.schedule.name)


@transaction.atomic
def save_company(actor: Actor, company: Company) -> None:
    access.require_hr(actor)
    stored = Company.objects.select_for_update().filter(pk=company.pk).first()
    company.policy_revision = stored.policy_revision if stored else 0
    company.save()
    audit.record_write("company_saved", "company", actor, **_changes(stored, company))
    if stored and _working_time(stored) != _working_time(company):
        recounting.queue(actor, Leave.objects.all(), company.today, None, company.name)
    periods.policy_changed()


def _changes(stored: Model | None, row: Schedule | Company) -> dict[str, str]:
    """For the audit trail: the row's name, and each value that is new."""
    before, now = model_to_dict(stored) if stored else {}, model_to_dict(row, exclude=["id"])
    return {"name": row.name} | {name: str(value) for name, value in now.items() if before.get(name) != value}


def _working_time(company: Company) -> tuple[object, ...]:
    return company.country, company.subdivision, company.time_zone, company.schedule_id
