"""Work past the interactive budget: a record in a store, and a ticket in a queue."""
