"""The first account. It goes to whoever can read the server's console, not to whoever arrives first."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from approvals import audit
from approvals.actor import Actor
from approvals.base.refusals import NotFound, Refusal
from leaveapp.actions import people
from leaveapp.models import Employee, SetupKey


@dataclass(frozen=True)
class Founder:
    name: str
    email: str
    employee_id: str
    hire_date: date
    password: str


def is_missing() -> bool:
    return not User.objects.filter(is_superuser=True, is_active=True).exists()


def is_awaited() -> bool:
    return SetupKey.objects.exists() and is_missing()


@transaction.atomic
def issue_secret() -> str | None:
    """Ends any earlier secret. None if there is an admin already."""
    SetupKey.objects.all().delete()
    if not is_missing():
        return None
    secret = secrets.token_urlsafe(32)
    SetupKey.objects.create(id=1, digest=_digest(secret))
    return secret


def is_opened_by(secret: str) -> bool:
    return _key(secret).exists() and is_missing()


@transaction.atomic
def create(secret: str, founder: Founder) -> User:
    """An admin who is also HR and an employee. Someone who was imported already keeps their place."""
    # Deleting the key is the claim: of two requests, one deletes nothing. A refusal below puts it back.
    claimed, _by_model = _key(secret).delete()
    if not claimed or not is_missing():
        raise NotFound(_("This link has been used already. Sign in with the account that it made."))
    employee = _place_of(founder)
    account = employee.user
    account.username = account.email = founder.email
    account.is_superuser = account.is_staff = account.is_active = True
    account.set_password(founder.password)
    account.save()
    employee.user, employee.is_hr = account, True
    # The link stands for the command line, which needs no second person.
    people.save_employee(None, employee)
    audit.record_write("first_admin_created", employee.id, Actor(account))
    return account


def _place_of(founder: Founder) -> Employee:
    same_address = Q(username__iexact=founder.email) | Q(email__iexact=founder.email)
    account = User.objects.filter(same_address).order_by("employee__id").first() or User()
    if account.pk and hasattr(account, "employee"):
        if account.employee.has_left:
            raise Refusal(_("%(name)s no longer works here.") % {"name": account.employee.name}, field="email")
        return account.employee
    if holder := Employee.objects.filter(id__iexact=founder.employee_id).first():
        message = _("%(who)s is on record with another mail address. Give that address, or your own employee id.")
        raise Refusal(message % {"who": holder}, field="employee_id")
    return Employee(id=founder.employee_id, user=account, name=founder.name, hire_date=founder.hire_date)


def _key(secret: str) -> QuerySet[SetupKey]:
    return SetupKey.objects.filter(digest=_digest(secret))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
