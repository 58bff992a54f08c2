"""What every route shares: parsing, problems, headers, metrics and the OpenAPI document."""
