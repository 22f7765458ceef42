"""The pages that employees and managers use. They write only through `actions` and `approval_types`."""
