"""Who reports to whom, and who may see what."""
