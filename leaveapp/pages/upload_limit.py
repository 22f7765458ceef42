from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from leaveapp.actions import attachments

PAGES_WITH_PROOF = {"attach", "new-leave", "edit-leave"}
# For the form's other fields and the multipart framing.
ALLOWANCE_BYTES = 64 * 1024


class UploadLimitMiddleware(MiddlewareMixin):
    """Refuses by the declared length. It must come before the CSRF check, which parses and stores the whole body."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        page = request.resolver_match and request.resolver_match.url_name
        length = request.META.get("CONTENT_LENGTH") or ""
        if page in PAGES_WITH_PROOF and length.isdecimal() and int(length) > attachments.MAX_BYTES + ALLOWANCE_BYTES:
            return render(request, "refused.html", {"message": attachments.too_large()}, status=413)
        return None
