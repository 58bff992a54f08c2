"""Dreidel odds as a service. The HTTP API and the command are public; these modules are not."""
