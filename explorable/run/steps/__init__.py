"""Running a page's code as plain Python, step by step, at any state of its controls."""
