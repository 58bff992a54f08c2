"""The service: HTTP, Redis, jobs and their processes. Nothing below it knows of them."""
