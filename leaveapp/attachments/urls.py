from django.urls import path

from leaveapp.pages import attachments

urlpatterns = [
    path("leaves/<slug:leave_id>/attachments/", attachments.attach, name="attach"),
    path("leaves/<slug:leave_id>/attachments/<int:attachment_id>/", attachments.download, name="attachment"),
    path(
        "leaves/<slug:leave_id>/attachments/<int:attachment_id>/remove/", attachments.remove, name="remove-attachment"
    ),
]
