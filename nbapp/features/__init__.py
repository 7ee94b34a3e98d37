"""A folder for each feature, with its models, views and styles."""
