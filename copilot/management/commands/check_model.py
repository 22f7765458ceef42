import textwrap
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError

from copilot.backends.choice import configured
from copilot.model_checks import full_check


class Command(BaseCommand):
    help = "Says whether the configured model can drive the agent, and what to change."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            choice = configured()
        except ImproperlyConfigured as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Checking {choice}")
        findings = full_check(choice)

        styles = {"ok": self.style.SUCCESS, "warning": self.style.WARNING, "failed": self.style.ERROR}
        for finding in findings:
            lines = textwrap.wrap(finding.detail, 78, break_long_words=False, break_on_hyphens=False)
            status = styles[finding.status](f"{finding.status:<8}")
            self.stdout.write(f"  {status}{finding.subject:<12}" + f"\n{'':22}".join(lines))
        if not all(finding.ok for finding in findings):
            raise CommandError("This model cannot drive the agent yet.")
        self.stdout.write("This model can drive the agent.")
