from django.urls import path

from leaveapp.attachments import pages

urlpatterns = [
    path("leaves/<slug:leave_id>/attachments/", pages.attach, name="attach"),
    path("leaves/<slug:leave_id>/attachments/<int:attachment_id>/", pages.download, name="attachment"),
    path("leaves/<slug:leave_id>/attachments/<int:attachment_id>/remove/", pages.remove, name="remove-attachment"),
]
