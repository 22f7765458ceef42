from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "leaveapp.project"

    def ready(self) -> None:
        import_module("leaveapp.project.celery")
