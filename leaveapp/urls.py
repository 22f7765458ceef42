from django.contrib.auth.views import LogoutView
from django.http import HttpResponse
from django.urls import path

from leaveapp.pages import accounts

urlpatterns = [
    path("accounts/login/", accounts.SignIn.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/language/", accounts.choose_language, name="language"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password_change"),
    path("accounts/reset/", accounts.ForgotPassword.as_view(), name="password_reset"),
    path("accounts/reset/<uidb64>/<token>/", accounts.ResetPassword.as_view(), name="password_reset_confirm"),
    path("leaves/<slug:leave_id>/", lambda request, leave_id: HttpResponse(), name="leave"),
]
