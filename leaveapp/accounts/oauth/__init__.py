"""How people let programs act for them: OAuth 2.1 on django-oauth-toolkit."""
