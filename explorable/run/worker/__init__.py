"""The inside of a worker process: the only place where an author's code runs."""
