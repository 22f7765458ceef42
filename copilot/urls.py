from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("chat/", lambda request: HttpResponse(), name="chat")]
