"""From a model's file to closed bodies that lie as they print."""
