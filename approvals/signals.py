"""Sent inside the transaction, so a receiver's rows commit with the change. Each passes `approval`."""

from django.dispatch import Signal

step_opened = Signal()
# An answer was stored, or the approval closed without one.
progressed = Signal()
reminder_due = Signal()
# Nobody may answer the waiting step.
stranded = Signal()
# Other people may now answer the waiting step. Also passes `newcomers`.
moved = Signal()
