"""From an empty database to a company whose people can sign in."""
