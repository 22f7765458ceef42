from django.urls import path

from leaveapp.onboarding import pages
from leaveapp.pages import accounts

urlpatterns = [
    path("setup/", pages.checklist, name="setup"),
    path("setup/account/", pages.locked, name="setup-locked"),
    path("setup/account/<slug:secret>/", pages.account, name="setup-account"),
    path("setup/company/", pages.company, name="setup-company"),
    path("setup/invite/", pages.invite, name="setup-invite"),
    path("accounts/invitation/<uidb64>/<token>/", accounts.AcceptInvitation.as_view(), name="invitation"),
]
