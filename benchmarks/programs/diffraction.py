import numpy as np

from explorable import figure, slider

wavelength = slider(550, 380, 750, step=5, label="wavelength in nm")
width = slider(20, 5, 60, step=1, label="slit width in µm")
spacing = slider(80, 20, 200, step=5, label="slit spacing in µm")

x = np.linspace(-0.05, 0.05, 200)
X, Y = np.meshgrid(x, x)
scale = 1000 / wavelength
brightness = (
    np.sinc(width * scale * X) * np.sinc(40 * scale * Y) * np.cos(np.pi * spacing * scale * X)
) ** 2


@figure("FIG-001")
def screen(ax):
    shown = ax.imshow(np.sqrt(brightness), cmap="inferno", extent=(-50, 50, -50, 50))
    ax.figure.colorbar(shown)
    ax.set(xlabel="mm", ylabel="mm")
