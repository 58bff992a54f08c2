"""Answers a question in this process, for the public functions and the command."""
