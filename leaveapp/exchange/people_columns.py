"""The file of people: its columns, and the export that fills them."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from leaveapp.exchange import cells
from leaveapp.exchange.tables import Column
from leaveapp.exchange.writing import Cell
from leaveapp.models import Employee

_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "1", "是"], True) | dict.fromkeys(
    ["no", "n", "false", "0", "否"], False
)
_LANGUAGES = {word: code for code, name in settings.LANGUAGES for word in (code, name)}
_LANGUAGES |= dict.fromkeys(["zh", "zh-TW", "Chinese", "中文"], "zh-hant") | {"英文": "en"}

EMPLOYEE_ID = Column(
    "employee_id", "員工編號", cells.employee_id, _("Letters and digits, such as E0004."), ("員編", "工號")
)
COLUMNS = [
    EMPLOYEE_ID,
    Column("name", "姓名", cells.words(100), _("The full name."), ("full name", "員工姓名")),
    Column(
        "email", "電子郵件", cells.email, _("It is also the username."), ("email address", "mail", "電子信箱", "信箱")
    ),
    Column(
        "manager_id",
        "主管編號",
        cells.employee_id,
        _("Someone in this file or on record. Empty for no manager."),
        ("主管員編", "主管工號"),
        is_optional=True,
    ),
    Column("department", "部門", cells.words(100), _("May be empty."), is_optional=True, empty=""),
    Column("hire_date", "到職日", cells.day, _("Such as 2023-03-01, 2023/3/1 or 112/3/1."), ("到職日期",)),
    Column(
        "also_called",
        "別名",
        cells.words(200),
        _("Other names that the chat should know, with commas."),
        ("other names", "nickname", "暱稱"),
        is_optional=True,
        empty="",
    ),
    Column(
        "is_hr",
        "人資",
        cells.choice(_YES_OR_NO, "yes, no"),
        _("“yes” for those who see all leave and use the admin."),
        ("HR",),
        is_optional=True,
        empty=False,
    ),
    Column(
        "language", "語言", cells.choice(_LANGUAGES, "en, zh-hant"), _("“en” or “zh-hant”."), is_optional=True, empty=""
    ),
]
# A file that adds someone must have these. One that only updates may lack the manager and the department.
FOR_NEWCOMERS = COLUMNS[:6]


def values_of(employee: Employee) -> dict[str, object]:
    elsewhere = {"employee_id": employee.id, "email": employee.user.email}
    return {
        each.name: elsewhere[each.name] if each.name in elsewhere else getattr(employee, each.name) for each in COLUMNS
    }


def exported() -> list[list[Cell]]:
    """The header, then everyone who has not left. An optional column appears once someone has a value in it."""
    people = [values_of(each) for each in Employee.objects.select_related("user") if not each.has_left]
    names = [each.name for each in COLUMNS if each in FOR_NEWCOMERS or any(person[each.name] for person in people)]
    rows: list[list[Cell]] = [[written(person[name]) for name in names] for person in people]
    return [list(names), *rows]


def written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
