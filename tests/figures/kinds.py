"""One drawing for each kind of mark. At w = 0 they are undefined or empty, and at 9 far away."""

IMPORTS = """
import matplotlib.pyplot as plt
from matplotlib import collections, colors, patches
x = np.linspace(0.5, 3.5, 7)
many = np.sin(np.arange(300) ** 2) + np.cos(np.arange(300))
X, Y = np.meshgrid(np.linspace(0.2, 3.8, 13), np.linspace(-2, 3.5, 11))
"""
PRELUDE = """
with np.errstate(all="ignore"):
    a = w * w / (1.0 * w)
    y = a * np.sin(x) + a * a * a / 4
    Z = np.sin(a * X) * np.cos(Y) * a + 0.13
    data = 2 + many * a / 3 + many**3 / 9
"""
FRAME = "ax.set(xlim=(0, 4), ylim=(-2.5, 4)); "
SPACE = "fig = ax.figure; ax.remove(); ax = fig.add_axes((0.1, 0.1, 0.8, 0.8), projection='3d'); ax.set(xlim=(0, 4), ylim=(-2, 4), zlim=(-3, 3)); "
TURNED = SPACE + "ax.view_init(50 - 12 * w, 70 * w - 100); "
# An axis that follows keeps room for its widest label, so these have margins of their own.
PLACED = "fig = ax.figure; ax.remove(); ax = fig.add_axes((0.2, 0.15, 0.75, 0.75)); "
POLAR = "fig = ax.figure; ax.remove(); ax = fig.add_subplot(projection='polar'); "

IN_A_FRAME = {
    "plot": 'ax.plot(x, y, "s--", x, np.sqrt(y - 0.8), "-^"); ax.plot([0, a], [a, 1], lw=5)',
    "columns": "ax.plot(x, np.column_stack([y, y / 2])); ax.plot(y[::2])",
    "live columns": "ax.plot(x, x[:, None] * np.arange(n + 1) / 3)",
    "length": 'ax.plot(x[:n], x[:n] / 2, "o-"); ax.bar(x[:n], -1, 0.3, color=["C1", "C2"])',
    "scatter": 'ax.scatter(x, y); ax.scatter(x, y - 1, s=30 * x, c=x); ax.scatter(a, 0, marker="x")',
    "step": 'ax.step(x, y); ax.step(x, y - 1, where="mid"); ax.step(x, y - 2, "o", where="post", ls="-")',
    "segments": 'ax.vlines(x, 0, y, colors=["red", "blue"]); ax.hlines([a, -a], 1, a + 2, ls=":")',
    "rules": 'ax.axvline(a, color="red"); ax.axhline(a, 0.2, 0.7, ls="--")',
    "spans": 'ax.axvspan(0.2, a, alpha=0.3); ax.axhspan(-a, 0, 0.5, color="C1", hatch="/")',
    "fill": 'ax.fill(x, y, "C2", alpha=0.5, edgecolor="black")',
    "between": "ax.fill_between(x, y, alpha=0.4); ax.fill_between(x, y - 2, -1.2, where=y > 0.8)",
    "crossing": "ax.fill_between(x, y, 0.9, where=y > 0.9, interpolate=True)",
    "stepped": 'ax.fill_between(x, y, step="post"); ax.fill_betweenx(x - 2, 3, 3 + y / 4)',
    "bar": 'ax.bar(x, y, 0.4, color=["C0", "C1"], edgecolor="k"); ax.bar(x, -1, a / 9, -1, align="edge")',
    "barh": 'ax.barh(["p", "q"], [a, 2 * a], left=0.5)',
    "bar labels": 'ax.bar_label(ax.bar([1, 3], [w, w / 2], yerr=w / 9, capsize=4), fmt="%.1f"); ax.bar_label(ax.barh(2, -w, left=3), ["in"], padding=3)',
    "text": 'ax.text(a, a, "fixed $x^2$", ha="center"); ax.text(0.5, a, "two\\nlines", rotation=30)',
    "ink": 'ax.text(1, 1, "INK", size=60, color=(w / 9, 0.5, 1 - w / 9)); ax.annotate("WORD", np.array([a, -1]), size=40, color="C1" if w > 1 else "C2")',
    "offset": 'ax.annotate("note", (a, 1), (8, 8), textcoords="offset points", bbox={"fc": "C1"})',
    "arrows": """ax.annotate("", (a, a), (3, -1), arrowprops={"arrowstyle": "<|-|>", "lw": 2}); \
        ax.annotate("to", (a, -1), (0.5, 2), arrowprops={"arrowstyle": "->"})""",
    "log": 'ax.set(xscale="log", yscale="log", xlim=(0.3, 5), ylim=(0.1, 9)); ax.plot(x, abs(y), "o-")',
    "fewer": "ax.plot(x, y, 'o-', markevery=2); b = ax.bar(x, y, 0.3); b[0].remove(); b[2].set_visible(False)",
    "inset": "inset = ax.inset_axes([0.5, 0.5, 0.4, 0.4], xlim=(0, 4), ylim=(-1, 4)); inset.plot(x, y)",
    "twin": "twin = ax.twinx(); twin.plot(x, 50 * y); twin.set_ylim(-100, 200)",
    "hist": "ax.hist(2 + many * w / 3, bins=3 * n + 4, density=True, edgecolor='k')",
    "hist steps": """ax.hist(2 + many * w / 3, 9, range=(0, 4), histtype="step", weights=many * 0 + 0.02); \
        ax.hist(many + w, "auto", density=True, cumulative=True, histtype="stepfilled", bottom=-2)""",
    "hists": """ax.hist([many / 2 + w, many[:99] + 2], 5, density=True); \
        ax.hist([many / 2 + w, many[:99] + 2], 4, density=True, stacked=True, alpha=0.5, rwidth=0.7)""",
    "hist edges": "counts, edges, _ = ax.hist(many + w, 6, density=True); ax.plot(edges[1:], counts + 1, 'o')",
    "stairs": "ax.stairs(y[1:], x, fill=True); ax.stairs(y[:4] - 2, baseline=None, lw=2)",
    "errorbar": "ax.errorbar(x, y, [x / 9, abs(y) / 3], w / 9, fmt='o', capsize=3)",
    "stem": "ax.stem(x, y, linefmt='C1--', markerfmt='D', bottom=w / 4)",
    "boxplot": "ax.boxplot([many**3 / 3 * w, many + w], showmeans=True); ax.boxplot(many * w, positions=[3], patch_artist=True)",
    "stackplot": "ax.stackplot(x, x / 4, x * 0 + w / 2, np.sin(w * x) ** 2)",
    "axline": "ax.axline((1, w), slope=w - 1.5); ax.axline((w, 0), (3, w + 1), color='C1')",
    "arrow": "ax.arrow(1, 0, w, w - 1, head_width=0.2); ax.arrow(3, -1, -w, 0, width=w / 9, length_includes_head=True, fc='C1')",
    "patches": """ax.add_patch(plt.Circle((w, 2), w / 4)); ax.add_patch(patches.Ellipse((3, 0), 1, w, angle=20 * w, fill=False)); \
        ax.add_patch(patches.Rectangle((0.5, -2), w / 2, 1, angle=9 * w, fc='C1')); ax.add_artist(plt.Polygon([(3, 2), (4, w), (3.5, 4)], color='C2'))""",
    "more patches": """ax.add_patch(patches.Wedge((1, 2), 1, 0, 99 * w, width=0.4)); ax.add_patch(patches.Arc((3, 2), 1, 2, theta2=70 * w + 5, lw=2)); \
        ax.add_patch(patches.RegularPolygon((2, -1), n + 3, radius=1, fc='C3')); ax.add_line(plt.Line2D([0, w], [0, -2], c='k'))""",
    "collections": """lines = collections.LineCollection(np.stack([np.stack([x, y], 1), np.stack([x, y - 1], 1)], 1), cmap="plasma", lw=6); \
        lines.set_array(np.cos(w * x)); ax.add_collection(lines); \
        ax.add_collection(collections.PatchCollection([plt.Circle((w, -2), 0.3), plt.Rectangle((3, -2), 0.5, 1)], fc="C2"))""",
    "quiver": "ax.quiver(X, Y, np.cos(w * Y), np.sin(X + w), X * w + Y)",
    "vectors": "ax.quiver([1, 2], [0, 0], [w, -w / 2], [1, w], angles='xy', scale_units='xy', scale=1, color=['C0', 'C1'])",
    "image": "ax.imshow(Z, extent=(0.5, 1 + w, -1, 3), aspect='auto', origin='lower')",
    "rgb": "ax.imshow(np.stack([X / 4, np.sin(w * X) ** 2, Y**2 / 13], -1), extent=(0, 4, -2, 3), aspect='auto', alpha=0.1 * w + 0.1)",
    "pcolormesh": "ax.pcolormesh(X, Y, Z, vmin=-w - 0.5, cmap='RdBu')",
    "bent mesh": "ax.pcolormesh(X + w * Y**2 / 30, Y, abs(Z), norm=colors.LogNorm(0.01, 3))",
    "contour": "ax.contour(X, Y, Z, colors='k', linestyles='-'); ax.contour(X, Y, X * Y + w, [1, 4], cmap='autumn', linewidths=3)",
    "contourf": "ax.contourf(X, Y, Z, n + 4, cmap='RdBu', alpha=0.7)",
    "styles": """ax.plot(x, x, 'o-', lw=w, color=(w / 9, 0.5, 0.1), label='key'); ax.plot(x, x + 1, 's', ms=5 * w); ax.legend(); \
        ax.scatter(x, x - 2, s=40 * w * x, c=np.cos(w * x), alpha=w / 9); \
        ax.bar(x, -1, 0.3, -1, color=np.where(x > w, 'C1', 'C2'), alpha=1 - w / 9)""",
    "words": """ax.plot(x, y, label=f"$k = {a:.1f}$"); ax.legend(); ax.set_title(f"mean {y.mean():.2f}"); \
        ax.text(1, 2, "high" if w > 1 else "low"); ax.set_xlabel(f"$x^{{{n}}}$")""",
    "loop": "[ax.plot(x, x * k / 4) for k in range(n)]; ax.plot(x, -x / 2); [ax.add_patch(plt.Circle((k / 2, -2), 0.2)) for k in range(n)]",
    "branch": "ax.plot(x, y, label='first') if w > 1 else ax.scatter(x, y, label='dots'); ax.plot(x, x, label='second'); ax.legend()",
    "names": "ax.plot(x, y, ['r--', 'b:', 'g'][n % 3]); ax.grid(n % 2 == 0)",
    "pinned": "ax.plot(x, y); ax.set_xticks(range(n % 3 + 2)); ax.set_xlim(0, 4)",
    "pyplot": "plt.plot(x, y); plt.fill_between(x, y - 1); plt.title(f'{n}'); plt.scatter(x, -y, c=y)",
    "own limits": "plt.plot(x, y); plt.plot(plt.xlim(), [w, w]); ax.plot([w, w], ax.get_ylim())",
    "in axes": "ax.text(0.1, 0.9, f'{w}', transform=ax.transAxes, fontsize=10 + n); ax.fill_between(x, 0, 1, where=x > w, transform=ax.get_xaxis_transform())",
    "keys": "one, = ax.plot(x, y); two, = ax.plot(x, -y); two.set_color('red'); ax.fill_between(x, y, color=one.get_color()); ax.legend([two, one], [f'{n}', 'q'], loc='lower left')",
    "clim": "ax.imshow(X, extent=(0, 2, -2, 3), aspect='auto', vmax=w + 2); ax.imshow(Z, extent=(2, 4, -2, 3), aspect='auto').set_clim(-1, w)",
    "picked colour": "c = 'C1' if w > 2 else 'C2'; ax.plot(x, y, color=c); ax.bar(1, 2, color=c); ax.fill_between(x, -1, color=c, alpha=0.3)",
    "mapped": "[ax.plot(x, x * k / 4, color=plt.cm.viridis(k / n)) for k in range(n)]",
}
ON_THEIR_OWN = {
    "limits": PLACED
    + "ax.plot(x, x, 'o-'); ax.fill_between(x, 1); ax.text(1, 2, 'at'); ax.plot(x, y); ax.set_xlim(0, 2 + w); ax.set_ylim(-w / 9 - 0.2, 3 + w / 2)",
    "fixed marks": PLACED
    + "ax.plot(x, x, 'o'); ax.axis([0, 2 + w, -w - 1, 4]); ax.axhline(1); ax.axvspan(1, 2, alpha=0.2); ax.add_patch(plt.Circle((1, 1), 0.5)); ax.scatter(x, -x, s=x * 40, c=x); ax.annotate('n', (2, 2), (3, 0), arrowprops={'arrowstyle': '->'})",
    "own ticks": PLACED
    + "ax.plot(x, x); ax.set_xticks([0, 1, 2, 5], list('abcd')); ax.set_xlim(0, 1.5 + w * w); ax.set_ylim(0, 2 + w); ax.invert_yaxis()",
    "image size": PLACED
    + "ax.imshow(np.add.outer(np.arange(n + 2), np.arange(n + 2)), aspect='auto')",
    "log limits": "ax.semilogy(x, 10**x, 'o-'); ax.set_ylim(1, 10.0 ** (n + 2))",
    "following": PLACED + "ax.plot(x, np.sin(x) * 3.0 ** (n % 9)); ax.bar(x, 0.5, 0.2)",
    "from zero": PLACED + "ax.plot(x, x * 4.0 ** (n % 9)); ax.set_ylim(bottom=0)",
    "colour bar": "ax.figure.colorbar(ax.imshow(X * Y * (w + 1)))",
    "levels bar": "ax.figure.colorbar(ax.contourf(X, Y, X * Y / 9 + w, 4))",
    "pie": "ax.pie([w + 1, 2, 3], labels=['a', 'bee', 'c'], autopct='%.0f%%', startangle=30 * w, explode=[0.1, 0, 0])",
    "polar": POLAR
    + "ax.plot(np.linspace(0, 6, 90), 1 + np.cos(w * np.linspace(0, 6, 90))); ax.bar(x, w / 2, 0.3); ax.scatter(x + w, x / 2); ax.set_rmax(2)",
    "polar limits": POLAR + "ax.plot(2 * x, x / 2, 'o-'); ax.set_ylim(0, 1 + w)",
    "grid": """fig, axes = plt.subplots(2, 2, sharex=True, figsize=(5.55, 3.9)); [each.plot(x, y + k) for k, each in enumerate(axes.flat)]; \
        [each.set_ylim(-2, 8) for row in axes for each in row]; axes[1, 0].set_title(f'{n}')""",
    "lines in space": SPACE + "ax.plot(x, y, x - w, 'o-'); ax.scatter(x, x - w, -x / 2, c=x, s=60)",
    "surface": SPACE + "ax.plot_surface(X, Y, Z, cmap='viridis')",
    "lit surface": TURNED
    + "ax.plot_surface(X, Y, Z, rstride=3, cstride=2); ax.set(xlabel='x', ylabel='depth')",
    "turned": TURNED
    + "ax.plot_wireframe(X, Y, X * Y / 5); ax.plot(x, x, x / 2, 'r'); ax.scatter(x, x, -x / 2)",
}
KINDS = {name: FRAME + code for name, code in IN_A_FRAME.items()} | ON_THEIR_OWN
