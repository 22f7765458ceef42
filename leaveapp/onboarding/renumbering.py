"""The first admin types their own employee id before there is a list of people. The list has the last word."""

from django.db import transaction
from django.db.models import ForeignObjectRel, QuerySet

from approvals import audit
from approvals.actor import Actor
from leaveapp.models import Employee


def movable() -> QuerySet[Employee]:
    # Cards and history quote the id, so it stays once there is a leave.
    return Employee.objects.filter(user__is_superuser=True, leaves=None)


@transaction.atomic
def follow_list(actor: Actor | None, ids_by_address: dict[str, str]) -> dict[str, str]:
    """Gives each admin the unused id that is listed for their address. Returns the former ids by the new.

    Addresses are in lower case. `actor` is None on the command line.
    """
    if actor and not actor.user.is_superuser:
        return {}
    former = {}
    for admin in movable().select_related("user"):
        listed = ids_by_address.get(admin.user.email.casefold())
        if listed and not Employee.objects.filter(id=listed).exists():
            _renumber(admin.id, listed)
            audit.record_write("renumbered", listed, actor, was=admin.id)
            former[listed] = admin.id
    return former


def _renumber(old_id: str, new_id: str) -> None:
    # Foreign keys are checked at commit, by when all of them have followed.
    Employee.objects.filter(id=old_id).update(id=new_id)
    for relation in Employee._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            column = relation.field.attname
            relation.field.model._base_manager.filter(**{column: old_id}).update(**{column: new_id})
