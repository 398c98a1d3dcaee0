"""The plain data that passes from each step of a build to the next."""
