"""Python to JavaScript, for the steps that cannot be traced and have many states."""
