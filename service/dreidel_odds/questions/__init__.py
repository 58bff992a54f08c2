"""What people ask, as plain functions over the engines."""
