"""Answers for people to read: on the command line, at a prompt and in a notebook."""
