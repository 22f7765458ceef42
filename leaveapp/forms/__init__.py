"""Form fields and the request form, which pages and cards share."""
