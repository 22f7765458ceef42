"""Private iCalendar addresses, for calendar apps."""
