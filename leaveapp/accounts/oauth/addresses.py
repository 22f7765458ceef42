"""The addresses under which this server is an OAuth resource. Read late: `up` sets `SITE_URL` as it starts."""

from urllib.parse import urlsplit

from django.conf import settings

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def origins() -> list[str]:
    """A server on loopback answers to each name for it, and a client checks the name that it used."""
    site = urlsplit(settings.SITE_URL)
    port = f":{site.port}" if site.port else ""
    aliases = ["127.0.0.1", "localhost", "[::1]"] if site.hostname in LOOPBACK else []
    return [settings.SITE_URL, *(f"{site.scheme}://{alias}{port}" for alias in aliases)]


def origin_for(host: str) -> str:
    return next((origin for origin in origins() if urlsplit(origin).netloc == host), settings.SITE_URL)


def is_ours(resource: str) -> bool:
    return resource.rstrip("/").removesuffix("/mcp") in origins()
