"""What a person looks up before asking for leave. Nothing here changes a leave."""
