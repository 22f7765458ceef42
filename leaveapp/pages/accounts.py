"""Signing in, passwords and the choice of language."""

from typing import Any

from django.conf import settings
from django.contrib.auth import forms, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.generic import FormView
from django.views.i18n import set_language

from approvals import throttle
from approvals.locale import as_seen_by
from leaveapp import demo, org, outbox
from leaveapp.models import Employee


class SignIn(views.LoginView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        context["has_single_sign_on"] = bool(settings.OIDC_ISSUER)
        if demo.is_demo():
            people = org.active().filter(id__in=[person[0] for person in demo.PEOPLE])
            context["demo_people"] = people.annotate(is_manager=Exists(Employee.objects.filter(manager=OuterRef("id"))))
            context["demo_password"] = demo.PASSWORD
        return context


class ChangePassword(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "registration/choose_password.html"
    success_url = reverse_lazy("password_change")
    success_message = gettext_lazy("Your password is changed.")


@method_decorator(login_not_required, name="dispatch")
class ForgotPassword(SuccessMessageMixin[forms.PasswordResetForm], FormView[forms.PasswordResetForm]):
    """Unlike Django's view, mails through the outbox, and also helps those who never had a password."""

    form_class = forms.PasswordResetForm
    template_name = "registration/forgot_password.html"
    success_url = reverse_lazy("login")
    success_message = gettext_lazy("If that address has an account, a link is on its way. If none arrives, ask HR.")

    def form_valid(self, form: forms.PasswordResetForm) -> HttpResponse:
        address = form.cleaned_data["email"]
        throttle.count("password_reset", address.lower())
        for user in User.objects.filter(email__iexact=address):
            _mail_password_link(user)
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "registration/choose_password.html"
    success_url = reverse_lazy("login")
    success_message = gettext_lazy("Your password is saved. Sign in with it.")


def _mail_password_link(user: User) -> None:
    secret = [urlsafe_base64_encode(force_bytes(user.pk)), default_token_generator.make_token(user)]
    with as_seen_by(user, get_language()):
        outbox.queue(
            user,
            _("Choose a new password"),
            _("Open this link to choose a new password for %(username)s.") % {"username": user.get_username()},
            settings.SITE_URL + reverse("password_reset_confirm", args=secret),
            _("If you did not ask for this, ignore it. Your password stays as it is."),
        )


@login_not_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        Employee.objects.filter(user=request.user).update(language=language)
    return set_language(request)
