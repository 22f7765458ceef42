from decimal import Decimal

import pytest
from django.contrib.auth.models import User

from approvals.base import clock
from approvals.base.refusals import Refusal
from leaveapp.accounting import periods
from leaveapp.models import Company, LeaveRule, Schedule
from leaveapp.policies.presets import plain, taiwan
from tests.cast import NOW, approve, balance, file, hire, travel


@pytest.fixture(autouse=True)
def _berlin_office(db):
    clock.start_at(NOW)
    week = dict.fromkeys(["monday", "tuesday", "wednesday", "thursday", "friday"], "09:00-17:00")
    schedule = Schedule.objects.create(name="Office", **week)
    Company.objects.create(name="Plain", country="DE", subdivision="BE", time_zone="Europe/Berlin", schedule=schedule)
    User.objects.create_superuser("admin")
    hire("boss", "2020-01-01", manager=None)
    hire("ben", "2020-01-01", manager="boss")
    yield
    clock.start_at(None)


def test_a_yearly_allowance_is_pro_rata_in_the_year_of_joining():
    plain.install()
    hire("new", "2026-10-01", manager="boss")
    assert (balance("ben", "annual").granted, balance("new", "annual").granted) == (160, 40)


def test_a_monthly_allowance_adds_up_to_exactly_the_year():
    plain.install(monthly=True)
    assert [balance("ben", "annual", day).granted for day in ("2027-03-01", "2027-12-01")] == [40, 160]


def test_a_monthly_allowance_can_be_booked_as_far_as_it_will_have_grown():
    plain.install(days_a_year=Decimal(12), monthly=True)
    with pytest.raises(Refusal, match="8 h short"):
        file("ben", "annual", "2027-02-08", "2027-02-10")
    assert file("ben", "annual", "2027-03-09", "2027-03-11").hours == 24


@pytest.mark.parametrize("monthly", [False, True])
def test_only_the_cap_is_carried_over_year_after_year(monthly):
    plain.install(monthly=monthly)
    for year in (2027, 2028):
        travel(f"{year}-01-02")
        periods.sweep()
        periods.bring_up_to_date("ben")
        assert balance("ben", "annual", f"{year}-12-01").remaining == 200


def test_leave_filed_late_comes_out_of_the_hours_above_the_cap():
    plain.install()
    travel("2027-01-04")
    periods.sweep()
    approve(file("ben", "annual", "2026-12-30"))
    assert (balance("ben", "annual", "2026-12-31").remaining, balance("ben", "annual").remaining) == (0, 200)


@pytest.mark.parametrize(("preset", "rules"), [(plain, 4), (taiwan, 13)])
def test_installing_twice_changes_nothing(preset, rules):
    preset.install()
    preset.install()
    assert LeaveRule.objects.count() == rules


def test_taiwan_can_be_installed_by_calendar_year():
    taiwan.install(by_calendar_year=True)
    hire("mid", "2023-07-01", manager="boss")
    assert balance("mid", "annual").granted == (5 + 7) * 8
