"""What the questions have in common: reading a request, and stating an answer."""
