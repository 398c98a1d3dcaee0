from explorable import claim, slider

w = slider(1, 0, 10, step=1)
claim("CL-001", "The first overtone is an octave.", 2 * 220 == 440)
