"""Live marks: paths, points, images and text, whose geometry and style are traced arithmetic.

A mark takes its look from matplotlib, by drawing a stand-in for its artist. So it looks the same
whether it starts empty, undefined or far off the canvas.
"""
