"""`manage.py drill`: shows that no approval is lost or doubled when the server is killed."""
