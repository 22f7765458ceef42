"""Settings, URLs, ASGI, Celery and the commands that run a site. It alone knows all three apps."""
