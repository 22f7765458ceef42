import os


def start() -> None:
    """Sends ADK's spans to the collector that the standard OTEL_* settings name, if any."""
    from google.adk.telemetry.setup import maybe_set_otel_providers

    # ADK would put each prompt and tool result, reasons included, into its spans.
    os.environ.setdefault("ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS", "false")
    os.environ.setdefault("OTEL_SERVICE_NAME", "leave-copilot")
    maybe_set_otel_providers()
