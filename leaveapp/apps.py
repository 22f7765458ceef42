from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaveConfig(AppConfig):
    name = "leaveapp"
    verbose_name = _("Leave")

    def ready(self) -> None:
        from approvals import live
        from leaveapp import notifications, questions
        from leaveapp.attachments import keeping
        from leaveapp.pages.live import LiveLeaves

        questions.register_all()
        notifications.connect()
        keeping.connect()
        live.register("leaves", LiveLeaves())
