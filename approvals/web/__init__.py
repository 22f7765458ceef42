"""Cards over HTTP and websockets: the inbox pages, the REST API and live updates."""
