"""The pages about leave: thin doors onto `leaveapp.actions` and `leaveapp.approval_types`."""
