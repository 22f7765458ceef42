"""What ops needs to run the product: probes, metrics, logs, traces and backups."""
