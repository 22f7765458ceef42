"""Text in, values out: the dates, leave types, names and ids in a message. It needs no Django."""
