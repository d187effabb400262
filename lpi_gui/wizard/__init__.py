"""The pages that turn a question into jobs."""
