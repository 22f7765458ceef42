"""What stands between a model that makes native tool calls and the server or the reader."""
