"""An import in the admin: choose a file, see what it would do, confirm."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from approvals.actor import Actor
from approvals.base.refusals import Refusal
from leaveapp import demo
from leaveapp.admin.base import actor_of
from leaveapp.exchange import people_columns, sheets, uploads, writing
from leaveapp.exchange.importer import Importer
from leaveapp.organisation import access

# Enough for every balance that a page takes: each must show what it comes to.
ROWS_SHOWN = 500


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))


def import_page(request: HttpRequest, importer: Importer) -> HttpResponse:
    actor = actor_of(request)
    access.require_hr(actor)
    if "template" in request.GET:
        return writing.download([[column.name for column in importer.columns]], "csv", importer.slug)
    is_upload = request.method == "POST" and "ticket" not in request.POST
    form = UploadForm(request.POST, request.FILES) if is_upload else UploadForm()
    barred = importer.not_for_demo if demo.is_demo() else ""
    context: dict[str, Any] = {
        **admin.site.each_context(request),
        "title": importer.title,
        "importer": importer,
        "form": form,
        "barred": barred,
        "back": _way_back(request),
        "limits": {"megabytes": sheets.MAX_BYTES // sheets.MEGABYTE, "rows": f"{importer.most_rows_on_page:,}"},
    }
    if request.method != "POST" or (is_upload and not form.is_valid()):
        return render(request, "exchange/import.html", context)
    try:
        content = form.cleaned_data["file"].read(sheets.MAX_BYTES + 1) if is_upload else None
        if content is None:
            content = uploads.take(request.POST["ticket"], _owner(actor, importer))
        outcome = importer.run(actor, content, dry_run=is_upload or bool(barred))
    except Refusal as refusal:
        return render(request, "exchange/import.html", context | {"refusal": refusal.message})
    if not (is_upload or barred or outcome.bad_rows):
        messages.success(request, gettext("Imported: %(summary)s") % {"summary": outcome.summary})
        return redirect(context["back"])
    rows = outcome.bad_rows or outcome.changed_rows
    if rows and not (barred or outcome.bad_rows):
        context["ticket"] = uploads.keep(content, _owner(actor, importer))
    # Every bad row is named, however many there are.
    shown = rows if outcome.bad_rows else sorted(rows, key=lambda row: row.is_new)[:ROWS_SHOWN]
    context |= {"outcome": outcome, "rows": shown, "more": len(rows) - len(shown)}
    return render(request, "exchange/import.html", context)


def export_people(request: HttpRequest) -> HttpResponse:
    access.require_hr(actor_of(request))
    file_format = "xlsx" if request.GET.get("format") == "xlsx" else "csv"
    return writing.download(people_columns.exported(), file_format, "people")


def _owner(actor: Actor, importer: Importer) -> str:
    return f"{actor.user.pk}:{importer.slug}"


def _way_back(request: HttpRequest) -> str:
    asked = request.GET.get("next", "")
    if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, allowed_hosts=None):
        return asked
    return reverse("admin:leaveapp_employee_changelist")
