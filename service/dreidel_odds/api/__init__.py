"""The HTTP contract: a module per resource, with its schemas beside its view."""
