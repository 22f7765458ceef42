from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leaveapp.actions import attachments
from leaveapp.forms.fields import PageForm


class ProofField(forms.FileField):
    """Carries the size limit, so that the browser can refuse a file without sending it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, **options)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.help_text = gettext("Up to %(most)s MB. Only the applicant, their managers and HR can open it.") % {
            "most": attachments.MAX_MEGABYTES
        }
        self.widget.attrs |= {"data-most-bytes": attachments.MAX_BYTES, "data-too-large": attachments.too_large()}
        return super().get_bound_field(form, field_name)


class ProofForm(PageForm):
    proof = ProofField(label=_("Add a file"))
