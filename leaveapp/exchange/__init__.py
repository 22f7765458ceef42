"""Files in and out: imports, the export of people, payroll, and the report."""
