"""The compute step, and all that a worker does. `computing.py` is the way in."""
