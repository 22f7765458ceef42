"""The pages about leave: thin doors onto `leaveapp.actions` and `leaveapp.questions`."""
