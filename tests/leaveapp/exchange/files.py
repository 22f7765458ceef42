"""Files as HR would bring them."""

import io

from django.core.management import call_command
from openpyxl import Workbook

HEADER = "employee_id,name,email,manager_id,department,hire_date"
TWO_PEOPLE = [
    "A2,林小華,hua@example.com,A1,Sales,2023-03-01",
    "A1,Ann Lee,ann@example.com,,Board,2015-12-31",
]


def people(*rows, header=HEADER):
    return "\r\n".join([header, *rows, ""])


def workbook(*rows, prepare=lambda sheet: None):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    prepare(book.active)
    book.save(content)
    return content.getvalue()


def printed_by(*command):
    printed = io.StringIO()
    call_command(*command, stdout=printed)
    return printed.getvalue()
