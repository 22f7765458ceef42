"""When people work, and so how many hours a leave covers."""
