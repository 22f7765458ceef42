from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("leaves/<slug:leave_id>/", lambda request, leave_id: HttpResponse(), name="leave")]
