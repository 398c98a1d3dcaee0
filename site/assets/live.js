(() => {
"use strict";
const all = (selector, within = document) =>
  ([...within.querySelectorAll(selector)]);
const one = (selector, within = document) => all(selector, within)[0];
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const named = (hash) => document.getElementById(decodeURIComponent(hash.slice(1)));
const hit = (event, selector) => (event.target).closest?.(selector);
const PAUSE_MS = 350;
const AT_ONCE = 10;
const applyQuery = (store, query) => {
  for (const [name, text] of new URLSearchParams(query)) {
    const dial = store.dials.get(name);
    if (!dial) continue;
    const { options, start, count } = dial.control;
    const positions = options.length
      ? [options.indexOf(text)]
      : text.split(",").map((part) => dial.position(part.trim() ? Number(part) : NaN));
    const steps = positions.map((position) => Math.round(position) + 0);
    const fit = steps.every((k, i) => k >= 0 && k < count && Math.abs(k - positions[i]) < 1e-4);
    if (fit && steps.length === start.length) dial.setAll(steps);
  }
};
const queryValue = (dial) =>
  dial.control.options[dial.steps[0]] ?? dial.steps.map((step) => dial.valueAt(step)).join();
const writeAddress = (store) => {
  const address = new URL(location.href);
  for (const [name, dial] of store.dials) {
    if (`${dial.steps}` === `${dial.control.start}`) address.searchParams.delete(name);
    else address.searchParams.set(name, queryValue(dial));
  }
  address.search = address.search.replaceAll("%2C", ",");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
};
function followAddress(store) {
  let [timer, recent] = [0, 0];
  const write = () => {
    recent++;
    setTimeout(() => recent--, AT_ONCE * PAUSE_MS);
    writeAddress(store);
  };
  store.followers.push(() => {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS);
  });
  for (const release of ["change", "click", "pointerup", "keyup", "reset"]) {
    addEventListener(release, () => recent < AT_ONCE && write());
  }
  addEventListener("popstate", () => {
    for (const dial of store.dials.values()) dial.setAll(dial.control.start);
    applyQuery(store, location.search);
  });
  for (const link of all("a[data-set]")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      applyQuery(store, (link).search);
    });
  }
  applyQuery(store, location.search);
}
const PLAY_MS = 5000;
const SLOWEST_STEP_MS = 450;
const STILLS = 8;
const inputsOf = (within, name) =>
  (all(`.controls input[name="${CSS.escape(name)}"]`, within));
function bindInputs(store) {
  for (const form of all("form.controls")) {
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const [name, dial] of store.dials) {
      const inputs = inputsOf(form, name);
      inputs.forEach((input, index) => {
        bindInput(store, dial, input, index);
      });
      form.addEventListener("reset", (event) => {
        event.preventDefault();
        if (inputs.length) dial.setAll(dial.control.start);
      });
    }
  }
  for (const [name, dial] of store.dials) bindPlay(dial, all(`[data-play="${CSS.escape(name)}"]`));
}
const bindInput = (store, dial, input, index) => {
  const radio = input.type === "radio";
  const move = () => {
    if (radio) dial.set(0, index);
    else dial.set(index, dial.position(input.valueAsNumber));
    store.flush();
  };
  input.addEventListener("input", move);
  input.addEventListener("change", move);
  store.followers.push(() => {
    if (radio) input.checked = dial.steps[0] === index;
    else input.valueAsNumber = dial.valueAt(dial.steps[index]);
  });
};
const bindPlay = (dial, buttons) => {
  const last = dial.control.count - 1;
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    for (const button of buttons) button.ariaPressed = "false";
  };
  const start = () => {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stride = Math.ceil(last / (calm ? STILLS : PLAY_MS / 16));
    const interval = calm
      ? 2 * SLOWEST_STEP_MS
      : Math.min((PLAY_MS * stride) / last, SLOWEST_STEP_MS);
    if (dial.steps.every((step) => step === last)) dial.setAll(dial.steps.map(() => 0));
    let expected = dial.steps;
    timer = setInterval(() => {
      if (dial.steps === expected) {
        expected = expected.map((step) => Math.min(step + stride, last));
        dial.setAll(expected);
      }
      if (dial.steps !== expected || expected.every((step) => step === last)) stop();
    }, interval);
    for (const button of buttons) button.ariaPressed = "true";
  };
  for (const button of buttons) button.addEventListener("click", () => (timer ? stop() : start()));
};
const TRAVEL = 240;
const WIDEST_STEP = 16;
const KEYS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
  PageDown: [1, -10],
  PageUp: [1, 10],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
function bindDragging(store) {
  for (const number of all("[data-drags]:not(.controls *, a *, summary *, [aria-hidden] *)")) {
    const [name, entry] = `${number.dataset.drags}`.split(" ");
    const dial = store.dial(name);
    actAsSlider(store, number, [[dial, Number(entry)]]);
    onDrag(number, () => {
      const from = dial.steps[Number(entry)];
      const pixels = Math.min(TRAVEL / dial.control.count, WIDEST_STEP);
      return ([across]) => dial.set(Number(entry), from + across / pixels);
    });
  }
  for (const panel of all("[data-handles]")) {
    for (const handle of JSON.parse(`${panel.dataset.handles}`)) addHandle(store, panel, handle);
  }
}
const onDrag = (element, begin) => {
  element.addEventListener("pointerdown", (down) => {
    if (down.button) return;
    const move = begin();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (now) => move([now.pageX - down.pageX, now.pageY - down.pageY]);
  });
  element.addEventListener("lostpointercapture", () => {
    element.onpointermove = null;
  });
};
const actAsSlider = (store, element, sliders) => {
  const [[dial, entry]] = sliders;
  const labels = sliders.map(([{ control }, k]) => inputsOf(document, control.name)[k]?.ariaLabel);
  Object.assign(element, {
    tabIndex: 0,
    role: "slider",
    ariaLabel: labels.join(" and "),
    ariaValueMin: dial.valueAt(0),
    ariaValueMax: dial.valueAt(dial.control.count - 1),
  });
  store.followers.push(() => {
    element.ariaValueNow = `${dial.valueAt(dial.steps[entry])}`;
    element.ariaValueText = sliders.map(([one, k]) => one.valueAt(one.steps[k])).join(" and ");
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [axis, steps] = KEYS[event.key];
    const [moved, k] = sliders[axis] ?? sliders[0];
    moved.set(k, moved.steps[k] + steps);
  });
};
const addHandle = (store, panel, { at: [xSlot, ySlot, index], drags, frame, line }) => {
  const box = (panel.querySelector("svg")).viewBox.baseVal;
  const [origin, size] = [
    [box.x, box.y],
    [box.width, box.height],
  ];
  const element = panel.appendChild(make("span", { className: line ? "handle line" : "handle" }));
  element.dataset.axes = ["x", "y"].filter((_, axis) => drags[axis]).join("");
  actAsSlider(
    store,
    element,
    drags.flatMap((drag) => (drag ? [[store.dial(drag[0]), drag[1]]] : [])),
  );
  let place = [0, 0];
  const follow = (...coordinates) => {
    const ends = coordinates.map(({ data }) => [data[index], data[line ? 1 : index]]);
    place = ends.map(([a, b]) => (a + b) / 2);
    element.hidden = !place.every((at, axis) => at > frame[axis][0] - 1 && at < frame[axis][1] + 1);
    const share = (units, axis) => `${(100 * units) / size[axis]}%`;
    [element.style.left, element.style.top] = place.map((at, axis) =>
      share(at - origin[axis], axis),
    );
    [element.style.width, element.style.height] = ends.map(([a, b], axis) =>
      line && !drags[axis] ? share(Math.abs(a - b), axis) : "",
    );
  };
  store.watch([xSlot, ySlot], follow, () => element.toggleAttribute("hidden", true));
  onDrag(element, () => {
    const [from, unitsPerPixel] = [place, box.width / panel.clientWidth];
    return (moved) => {
      drags.forEach((drag, axis) => {
        if (!drag) return;
        const [name, entry, slope, offset, log] = drag;
        const dial = store.dial(name);
        const position = (at) =>
          dial.position(log ? 10 ** ((at - offset) / slope) : (at - offset) / slope);
        const [low, high] = frame[axis].map(position).sort((a, b) => a - b);
        const wanted = position(from[axis] + moved[axis] * unitsPerPixel);
        dial.set(entry, Math.min(Math.max(wanted, Math.ceil(low - 0.01)), Math.floor(high + 0.01)));
      });
    };
  });
};
const demand = (holds) => {
  if (!holds) throw new RangeError();
};
const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);
const times = (count, entry) => {
  const list = [];
  for (let index = 0; index < count; index++) list.push(entry(index));
  return list;
};
const scalar = (entry) => ({ shape: [], data: [entry] });
const vector = (data) => ({ shape: [data.length], data });
const stridesOf = (shape) => shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
const walk = (data, shape, strides) => {
  const met = [];
  const visit = (axis, at) => {
    if (axis === shape.length) met.push(data[at]);
    else for (let k = 0; k < shape[axis]; k++) visit(axis + 1, at + k * strides[axis]);
  };
  visit(0, 0);
  return met;
};
const elementwise = (rule, arrays) => {
  let shape = [];
  for (const array of arrays) {
    const [long, short] =
      array.shape.length > shape.length ? [array.shape, shape] : [shape, array.shape];
    const offset = long.length - short.length;
    demand(short.every((n, axis) => n === 1 || [1, n].includes(long[axis + offset])));
    shape = short.length
      ? long.map((n, axis) => (n === 1 ? (short[axis - offset] ?? 1) : n))
      : long;
  }
  const size = sizeOf(shape);
  const [a, b, c] = arrays.map((array) => stretched(array, shape, size));
  const data = [];
  if (c) for (let k = 0; k < size; k++) data.push(rule(a[k], b[k], c[k]));
  else if (b) for (let k = 0; k < size; k++) data.push(rule(a[k], b[k]));
  else for (let k = 0; k < size; k++) data.push(rule(a[k]));
  return { shape, data };
};
const stretched = (array, shape, size) => {
  if (array.data.length === size) return array.data;
  if (array.data.length === 1) return new Array(size).fill(array.data[0]);
  const own = stridesOf(array.shape).map((stride, axis) => (array.shape[axis] === 1 ? 0 : stride));
  return walk(array.data, shape, [...times(shape.length - own.length, () => 0), ...own]);
};
const alongAxis = ({ shape, data }, axis, made, change) => {
  const [before, after] = [shape.slice(0, axis), shape.slice(axis + 1)];
  const [outer, inner, count, length] = [sizeOf(before), sizeOf(after), shape[axis], sizeOf(made)];
  const result = new Array(outer * length * inner);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const run = change(times(count, (k) => data[(o * count + k) * inner + i]));
      for (let k = 0; k < length; k++) result[(o * length + k) * inner + i] = run[k];
    }
  }
  return { shape: [...before, ...made, ...after], data: result };
};
const FAR = 1e4;
const coordinate = (value) => Math.floor(Math.min(Math.max(value, -FAR), FAR) * 10 + 0.5001) / 10;
const text = ([x, y]) => `${coordinate(x)} ${coordinate(y)}`;
const isDrawn = ([x, y]) => Number.isFinite(x) && Number.isFinite(y);
const cut = (points, closed) => {
  for (const axis of [0, 1]) {
    for (const sign of [1, -1]) {
      points = points.flatMap((end, k, all) => {
        const start = all.at(k || closed ? k - 1 : 0) ?? end;
        const [before, after] = [start, end].map((point) => sign * point[axis] - FAR);
        const kept = after <= 0 ? [end] : [];
        if (before <= 0 === after <= 0) return kept;
        const [first, second] = [after / (after - before), before / (before - after)];
        return [start.map((value, i) => first * value + second * end[i]), ...kept];
      });
    }
  }
  return points;
};
const outline = (points, closed) => {
  if (points.some(([x, y]) => Math.abs(x) > FAR || Math.abs(y) > FAR)) points = cut(points, closed);
  return points.length ? `M${points.map(text).join(" ")}${closed ? "Z" : ""}` : "";
};
const runs = (drawn, dataOf) => {
  let [data, from] = ["", 0];
  for (let to = 0; to <= drawn.length; to++) {
    if (!drawn[to]) {
      if (to > from) data += dataOf(from, to);
      from = to + 1;
    }
  }
  return data;
};
const pathData = (shape, points, [count, length]) => {
  if (shape === "points") return points.map((point) => (isDrawn(point) ? text(point) : ""));
  const rows = times(count, (row) => points.slice(row * length, (row + 1) * length));
  if (shape === "band") {
    const [upper, lower] = rows;
    const both = upper.map((point, k) => isDrawn(point) && isDrawn(lower[k]));
    return [
      runs(both, (a, b) => outline([...upper.slice(a, b), ...lower.slice(a, b).reverse()], true)),
    ];
  }
  return rows.map((row) =>
    runs(row.map(isDrawn), (a, b) => outline(row.slice(a, b), shape === "area")),
  );
};
const drawMark = (group, shape, x, y) => {
  const points = x.data.map((across, k) => [across, y.data[k]]);
  const parts = pathData(shape, points, x.shape);
  const children = [...group.children];
  while (children.length < parts.length) {
    children.push(
      group.appendChild((children[children.length - 1].cloneNode(true))),
    );
  }
  children.forEach((child, k) => {
    if (shape !== "points") child.setAttribute("d", parts[k] ?? "");
    else if (parts[k]) {
      child.setAttribute("transform", `translate(${parts[k]})`);
      child.removeAttribute("display");
    } else child.setAttribute("display", "none");
  });
};
function paint(store) {
  for (const panel of all(".panel")) bindPanel(store, panel);
  for (const element of all("[data-text]")) {
    const show = (text) => {
      if (element.textContent !== text) element.textContent = text;
    };
    store.watch(
      [Number(element.dataset.text)],
      ({ data }) => show(data[0]),
      () => show("undefined"),
    );
  }
  store.followers.push((outputs) => {
    one("main").ariaBusy = outputs.includes(undefined) ? "true" : null;
  });
}
const bindPanel = (store, panel) => {
  const used = [];
  for (const group of all("[data-mark]", panel)) {
    const [shape, ...slots] = `${group.dataset.mark}`.split(" ");
    used.push(...slots.map(Number));
    store.watch(slots.map(Number), (x, y) => drawMark(group, shape, x, y));
  }
  if (panel.dataset.frames) {
    const svg = one("svg", panel);
    const show = ({ data: [box, markup] }) => {
      for (const old of all(":scope > :not(title, desc)", svg)) old.remove();
      svg.insertAdjacentHTML("beforeend", markup);
      panel.hidden = !box;
      if (box) svg.setAttribute("viewBox", box);
    };
    used.push(Number(panel.dataset.frames));
    store.watch([Number(panel.dataset.frames)], show);
  }
  store.followers.push((outputs) => {
    panel.classList.toggle(
      "undefined",
      used.some((slot) => outputs[slot] === null),
    );
  });
};
const MAX_BITS = 4096;
const TOO_LARGE = 1n << BigInt(MAX_BITS);
const SMALL = 1n << 192n;
const SAFE = 1n << 53n;
const magnitude = (n) => (n < 0n ? -n : n);
const bits = (n) => {
  const hex = magnitude(n).toString(16);
  return 4 * hex.length + 28 - Math.clz32(Number.parseInt(hex[0], 16));
};
const gcd = (x, y) => {
  let [a, b] = [y, magnitude(x) % y];
  for (let shift = b > SAFE ? BigInt(bits(a) - 48) : 0n; b > SAFE; ) {
    let p = Number(a >> shift);
    if (p < 2 ** 44) {
      shift -= BigInt(47 - Math.floor(Math.log2(p + 1)));
      continue;
    }
    let [q, s, t, u, v] = [Number(b >> shift), 1, 0, 0, 1];
    for (let k = Math.floor((p + 1) / q); q + u && q + v && k === Math.floor((p + t) / (q + v)); ) {
      [p, q, s, t, u, v] = [q, p - k * q, u, v, s - k * u, t - k * v];
      k = Math.floor((p + s) / (q + u));
    }
    [a, b] = t ? [BigInt(s) * a + BigInt(t) * b, BigInt(u) * a + BigInt(v) * b] : [b, a % b];
  }
  while (b) [a, b] = [b, a % b];
  return a;
};
const lowestTerms = ({ n, d }) => {
  const common = gcd(n, d);
  return { n: n / common, d: d / common };
};
const fraction = (n, d) => {
  const fits = (x) => x.d < TOO_LARGE && magnitude(x.n) < TOO_LARGE;
  const x = d < 0n ? { n: -n, d: -d } : { n, d };
  if ((x.d === 1n || x.d > SMALL) && fits(x)) return x;
  const reduced = lowestTerms(x);
  return fits(reduced) ? reduced : toFloat(reduced);
};
const whole = (n) => ({ n: BigInt(n), d: 1n });
const toFloat = (x) => {
  if (typeof x === "number") return x;
  if (x.d < SAFE && magnitude(x.n) < SAFE) return Number(x.n) / Number(x.d);
  const shift = 64 - bits(x.n) + bits(x.d);
  const n = magnitude(x.n) << BigInt(Math.max(shift, 0));
  const d = x.d << BigInt(Math.max(-shift, 0));
  const size = Number((n / d) | BigInt(n % d > 0n)) * 2 ** -(shift >> 1) * 2 ** -((shift + 1) >> 1);
  return x.n < 0n ? -size : size;
};
const floor = ({ n, d }) => n / d - BigInt(n % d < 0n);
const timesTenTo = ({ n, d }, exponent) => {
  const power = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? { n, d: d * power } : { n: n * power, d };
};
const meant = (x) => {
  if (Number.isSafeInteger(x)) return whole(x);
  const [mantissa, exponent] = x.toExponential(11).split("e");
  if (Number(`${mantissa}e${exponent}`) !== x) return x;
  return lowestTerms(timesTenTo(whole(BigInt(mantissa.replace(".", ""))), Number(exponent) - 11));
};
const decode = (x) => {
  if (typeof x === "number") return meant(x);
  const [n, d] = x.split("/");
  return d ? { n: BigInt(n), d: BigInt(d) } : Number(x);
};
const modulo = (a, b) => {
  const rest = a % b;
  return rest && rest < 0 !== b < 0 ? rest + b : rest;
};
const IN_FLOATS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  floor_divide: (a, b) =>
    b ? Math.round((a - (a % b)) / b) - Number(a % b !== 0 && a % b < 0 !== b < 0) : a / b,
  remainder: modulo,
  power: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  absolute: Math.abs,
  rint: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  minimum: Math.min,
  maximum: Math.max,
  less: (a, b) => Number(a < b),
  less_equal: (a, b) => Number(a <= b),
  equal: (a, b) => Number(a === b),
  isnan: (a) => Number(Number.isNaN(a)),
  bitwise_and: (a, b) => (Number.isFinite(a + b) ? Number(BigInt(a) & BigInt(b)) : NaN),
};
const sum = (a, b, sign) => {
  if (a.d === b.d) return fraction(a.n + sign * b.n, a.d);
  const common = gcd(a.d, b.d);
  return fraction(a.n * (b.d / common) + sign * b.n * (a.d / common), a.d * (b.d / common));
};
const excess = (a, b) => a.n * b.d - b.n * a.d;
const quotient = (a, b) => floor({ n: a.n * b.d * (b.n < 0n ? -1n : 1n), d: a.d * magnitude(b.n) });
const IN_FRACTIONS = {
  add: (a, b) => sum(a, b, 1n),
  subtract: (a, b) => sum(a, b, -1n),
  multiply: (a, b) => fraction(a.n * b.n, a.d * b.d),
  divide: (a, b) => (b.n ? fraction(a.n * b.d, a.d * b.n) : undefined),
  floor_divide: (a, b) => (b.n ? fraction(quotient(a, b), 1n) : undefined),
  remainder: (a, b) =>
    b.n ? fraction(a.n * b.d - quotient(a, b) * b.n * a.d, a.d * b.d) : undefined,
  power: (a, b) => {
    if (b.n % b.d || (!a.n && b.n < 0n)) return undefined;
    const { n, d } = lowestTerms(a);
    const times = magnitude(b.n / b.d);
    if (BigInt(Math.max(bits(n), bits(d)) - 1) * times > MAX_BITS) return undefined;
    return b.n < 0n ? fraction(d ** times, n ** times) : fraction(n ** times, d ** times);
  },
  absolute: ({ n, d }) => ({ n: magnitude(n), d }),
  floor: (a) => whole(floor(a)),
  rint: ({ n, d }) => {
    const nearest = floor({ n: 2n * n + d, d: 2n * d });
    return whole((2n * n + d) % (2n * d) ? nearest : nearest & ~1n);
  },
  minimum: (a, b) => (excess(a, b) > 0n ? b : a),
  maximum: (a, b) => (excess(a, b) < 0n ? b : a),
  less: (a, b) => whole(excess(a, b) < 0n),
  less_equal: (a, b) => whole(excess(a, b) <= 0n),
  equal: (a, b) => whole(!excess(a, b)),
  bitwise_and: (a, b) => whole(floor(a) & floor(b)),
};
const TESTS = ["less", "less_equal", "equal", "isnan"];
const arithmetic = (name, exact) => {
  const inFloats = IN_FLOATS[name] ?? (Math)[name.replace("arc", "a")];
  if (!exact) return inFloats;
  const rule = IN_FRACTIONS[name];
  const convert = TESTS.includes(name) ? whole : Number;
  return (a, b = a) =>
    (typeof a === "object" && typeof b === "object" ? rule?.(a, b) : undefined) ??
    convert(inFloats(toFloat(a), toFloat(b)));
};
const MINUS = "−";
const SIGNIFICANT = 6;
const LOWEST_PLAIN_EXPONENT = -9;
const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(z)?(0)?(\d*)([,_])?(?:\.(\d+))?(.?)$/su;
const isNegative = (x) => (typeof x === "number" ? x : x.n) < 0;
const truthOf = (x) => (toFloat(x) ? "True" : "False");
const formatEntry = (x, spec, kind) => {
  if (kind === "bool" && !spec) return truthOf(x);
  if (Number.isNaN(x)) return "undefined";
  const sign = isNegative(x) ? MINUS : spec.includes("+") ? "+" : "";
  if (x === Infinity || x === -Infinity) return `${sign}∞`;
  if (!spec) return sign + short(absolute(typeof x === "number" ? meant(x) : x));
  return asPython(x, kind === "float" ? spec.replace(/d$/, ".0f") : spec, kind).replaceAll(
    "-",
    MINUS,
  );
};
const asPython = (x, spec, kind) => {
  if (kind === "bool" && !spec) return truthOf(x);
  const [, fill, align, plus, z, zero, width, comma, places, style] = SPEC.exec(spec) ?? [];
  const near = toFloat(x) * (style === "%" ? 100 : 1);
  const whole = kind !== "float" && "d".includes(style);
  let digits = Number.isNaN(near) ? "nan" : "inf";
  if (whole && (typeof x === "object" || Number.isFinite(x))) digits = `${floor(absolute(x))}`;
  else if (Number.isFinite(near)) digits = floatDigits(Math.abs(near), places, style.toLowerCase());
  if (comma) digits = digits.replace(/^\d+/, (run) => run.replace(/\B(?=(\d{3})+$)/g, comma));
  if (style === "%") digits += "%";
  if (style === "E" || style === "G") digits = digits.toUpperCase();
  const below = near < 0 || (!whole && Object.is(near, -0));
  const sign = below && (!z || /^[^e]*[1-9i]/i.test(digits)) ? "-" : (plus ?? "").replace("-", "");
  const room = Math.max(Number(width) - sign.length - digits.length, 0);
  const pad = (count) => (fill ?? zero ?? " ").repeat(count);
  const side = align ?? (zero ? "=" : ">");
  if (side === "=") return sign + pad(room) + digits;
  const before = { "<": 0, "^": room >> 1 }[side] ?? room;
  return pad(before) + sign + digits + pad(room - before);
};
const floatDigits = (size, places, style) => {
  if (!style && !places) {
    const [mantissa, exponent] = size.toExponential().split("e");
    const plain = Number(exponent) >= -4 && Number(exponent) < 16;
    return plain ? pointed(`${size}`) : mantissa + power(Number(exponent));
  }
  const [x, precision] = [absolute(size), Number(places ?? 6)];
  if (style === "f" || style === "%") return fixed(x, precision, true);
  const significant = style === "e" ? precision + 1 : Math.max(precision, 1);
  const exponent = exponentOf(x, significant, true);
  if (style !== "e" && exponent >= -4 && exponent < significant - (style ? 0 : 1)) {
    const digits = trimmed(fixed(x, significant - 1 - exponent, true));
    return style ? digits : pointed(digits);
  }
  const mantissa = fixed(timesTenTo(x, -exponent), significant - 1, true);
  return (style === "e" ? mantissa : trimmed(mantissa)) + power(exponent);
};
const short = (x) => {
  const exponent = exponentOf(x, SIGNIFICANT, false);
  if (exponent >= LOWEST_PLAIN_EXPONENT) {
    return trimmed(fixed(x, Math.max(SIGNIFICANT - 1 - exponent, 0), false));
  }
  return `${trimmed(fixed(timesTenTo(x, -exponent), SIGNIFICANT - 1, false))}e${MINUS}${-exponent}`;
};
const absolute = (x) => {
  if (typeof x === "object") return { n: magnitude(x.n), d: x.d };
  let [n, d] = [Math.abs(x), 1n];
  while (n % 1) [n, d] = [n * 2, d * 2n];
  return { n: BigInt(n), d };
};
const rounded = (x, places, even) => {
  const { n, d } = timesTenTo(x, places);
  const up = (2n * n + d) / (2n * d);
  return `${even && !((2n * n + d) % (2n * d)) ? up & ~1n : up}`;
};
const fixed = (x, places, even) => {
  const digits = rounded(x, places, even).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
};
const exponentOf = (x, significant, even) => {
  if (!x.n) return 0;
  let exponent = `${x.n}`.length - `${x.d}`.length - 1;
  while (rounded(x, significant - 1 - exponent, even).length > significant) exponent++;
  return exponent;
};
const power = (exponent) =>
  `e${exponent < 0 ? "-" : "+"}${`${Math.abs(exponent)}`.padStart(2, "0")}`;
const pointed = (digits) => (digits.includes(".") ? digits : `${digits}.0`);
const trimmed = (digits) => (digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits);
const MAX_LIVE_LENGTH = 1e6;
const counted = (exact, n) => (exact ? whole(n) : n);
const isTrue = (x) => (typeof x === "object" ? x.n !== 0n : x !== 0);
const numberIn = (array) => toFloat(array.data[0]);
const orderOf = (run) => {
  const keys = run.map(toFloat);
  const undefinedAt = (k) => Number(Number.isNaN(keys[k]));
  return times(run.length, Number).sort(
    (a, b) => undefinedAt(a) - undefinedAt(b) || keys[a] - keys[b] || 0,
  );
};
const running = (exact, name, run) => {
  const rule = arithmetic(name, exact);
  for (let k = 1; k < run.length; k++) run[k] = rule(run[k - 1], run[k]);
  return run;
};
const folded = (exact, name, run) => {
  demand(run.length > 0 || name === "add" || name === "multiply");
  return running(exact, name, run).at(-1) ?? counted(exact, Number(name !== "add"));
};
const leastSquares = (exact, [matrix, targets]) => {
  const [multiply, subtract, divide] = ["multiply", "subtract", "divide"].map((name) =>
    arithmetic(name, exact),
  );
  const dot = (a, b) =>
    folded(
      exact,
      "add",
      b.map((entry, k) => multiply(a[k], entry)),
    );
  const columnsOf = ({ shape: [rows, count], data }) =>
    times(count, (column) => times(rows, (row) => data[row * count + column]));
  let columns = [...columnsOf(matrix), ...columnsOf(targets)];
  const shares = times(matrix.shape[1], () => {
    const [first, ...rest] = columns;
    const square = dot(first, first);
    const row = rest.map((column) => divide(dot(first, column), square));
    columns = rest.map((column, j) =>
      column.map((x, k) => subtract(x, multiply(first[k], row[j]))),
    );
    return row;
  });
  const solution = [];
  for (const row of shares.reverse()) {
    const known = (j) =>
      dot(
        row,
        solution.map((found) => found[j]),
      );
    solution.unshift(row.slice(solution.length).map((share, j) => subtract(share, known(j))));
  }
  return { shape: [matrix.shape[1], targets.shape[1]], data: solution.flat() };
};
const span = (exact, arrays) => {
  const [count, from, to, by] = arrays.map(numberIn);
  const [length, step] = [Math.max(count, 0), by || 1];
  demand(by !== 0 && Number.isFinite(count));
  const [lowest, highest] = step < 0 ? [-1, length - 1] : [0, length];
  const clamped = (bound, otherwise) =>
    Number.isNaN(bound)
      ? otherwise
      : Math.min(Math.max(bound < 0 ? bound + length : bound, lowest), highest);
  const start = clamped(from, step < 0 ? highest : lowest);
  const stop = clamped(to, step < 0 ? lowest : highest);
  demand((stop - start) / step <= MAX_LIVE_LENGTH);
  return vector(times(Math.ceil((stop - start) / step), (k) => counted(exact, start + k * step)));
};
const format = (_, [{ shape, data }], spec, kind, bracket) => {
  const entries = data.map((x) => (typeof x === "string" ? x : formatEntry(x, spec, kind)));
  const width = shape.at(-1) ?? 1;
  const rows = times(sizeOf(shape.slice(0, -1)), (k) => entries.slice(k * width, (k + 1) * width));
  const text = rows.map((row) => row.join(", ")).join("; ");
  return scalar(bracket && text.startsWith(MINUS) ? `(${text})` : text);
};
const PRIMITIVES = {
  where: (_, arrays) => elementwise((test, yes, no) => (isTrue(test) ? yes : no), arrays),
  select: (_, arrays) => arrays[numberIn(arrays[0]) + 1],
  reshape: (_, [{ data }], lengths) => {
    const shape = lengths.map((n) => (n < 0 ? data.length / -sizeOf(lengths) : n));
    demand(shape.every(Number.isInteger));
    return { shape, data };
  },
  expand: (_, [{ shape, data }], axis) => ({ shape: shape.toSpliced(axis, 0, 1), data }),
  transpose: (_, [array], axes) => {
    const [shape, strides] = [array.shape, stridesOf(array.shape)].map((of) =>
      axes.map((axis) => of[axis]),
    );
    return { shape, data: walk(array.data, shape, strides) };
  },
  concatenate: (_, arrays, axis) => {
    const outer = sizeOf(arrays[0].shape.slice(0, axis));
    demand(new Set(arrays.map(({ shape }) => `${shape.with(axis, 0)}`)).size === 1);
    const length = arrays.reduce((total, { shape }) => total + shape[axis], 0);
    const data = [];
    for (let o = 0; o < outer; o++) {
      for (const array of arrays) {
        const size = array.data.length / outer;
        for (let k = 0; k < size; k++) data.push(array.data[o * size + k]);
      }
    }
    return { shape: arrays[0].shape.with(axis, length), data };
  },
  take: (_, [{ shape, data }, indices], axis) => {
    const [before, after, count] = [shape.slice(0, axis), shape.slice(axis + 1), shape[axis]];
    const [outer, inner, taken] = [sizeOf(before), sizeOf(after), []];
    const places = indices.data.map((entry) => toFloat(entry) + (toFloat(entry) < 0 ? count : 0));
    demand(places.every((index) => index >= 0 && index < count));
    for (let o = 0; o < outer; o++) {
      for (const index of places) {
        const at = (o * count + index) * inner;
        for (let i = 0; i < inner; i++) (taken).push(data[at + i]);
      }
    }
    return { shape: [...before, ...indices.shape, ...after], data: taken };
  },
  span,
  length: (exact, [{ shape }], axis) => scalar(counted(exact, shape[axis])),
  nonzero: (exact, [{ data }]) =>
    vector(data.flatMap((x, k) => (isTrue(x) ? [counted(exact, k)] : []))),
  search: (exact, [edges, values]) => {
    const sorted = edges.data.map(toFloat);
    const place = (value) => {
      let [low, high] = [0, sorted.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (toFloat(value) < sorted[middle]) high = middle;
        else low = middle + 1;
      }
      return counted(exact, low);
    };
    return elementwise(place, [values]);
  },
  fold: (exact, [array], name, axis) =>
    alongAxis(array, axis, [], (run) => [folded(exact, name, run)]),
  scan: (exact, [array], name, axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) => running(exact, name, run)),
  sort: (_, [array], axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) => orderOf(run).map((k) => run[k])),
  argsort: (exact, [array], axis) =>
    alongAxis(array, axis, [array.shape[axis]], (run) =>
      orderOf(run).map((k) => counted(exact, k)),
    ),
  least_squares: leastSquares,
  checked: (_, [array]) => {
    demand(array.data.every((x) => typeof x === "object" || Number.isFinite(x)));
    return array;
  },
  format,
  string: (_, [{ data }], spec, kind) => scalar(asPython(data[0], spec, kind)),
  true_minus: (_, [{ data }]) =>
    scalar(data[0].replace(/(^|[^\dA-Za-z)])-(?=\.?\d)/g, `$1${MINUS}`)),
  join: (_, arrays) => elementwise((a, b) => a + b, arrays),
  same: (exact, arrays) => elementwise((a, b) => counted(exact, Number(a === b)), arrays),
};
const primitive = (name, exact, parameters) => {
  if (name in PRIMITIVES) return (arrays) => PRIMITIVES[name](exact, arrays, ...parameters);
  const rule = arithmetic(name, exact);
  return (arrays) => {
    const [a, b = a] = arrays;
    if (!a.shape.length && !b.shape.length)
      return { shape: a.shape, data: [rule(a.data[0], b.data[0])] };
    return elementwise(rule, arrays);
  };
};
const KEPT_FILES = 64;
const constant = (exact, shape, numbers) => {
  const size = sizeOf(shape);
  let sum = 0;
  const coordinate = (step) => {
    sum += step ?? 0;
    return step === null ? NaN : sum / 10;
  };
  const entries = Array.isArray(numbers)
    ? numbers
    : (numbers.tenths?.map(coordinate) ??
      times(size, (k) => (k === size - 1 ? numbers.last : k * numbers.step + numbers.first)));
  return { shape, data: entries.map(exact ? decode : Number) };
};
const loadPacked = async (name) => {
  const script = Object.assign(document.createElement("script"), { packed: "" });
  script.src = `assets/tables/${name}.js`;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  }).finally(() => script.remove());
  return script.packed;
};
const loadRows = async (name) => {
  const bytes = Uint8Array.from(atob(await loadPacked(name)), (character) =>
    character.charCodeAt(0),
  );
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
};
const lookup = (exact, words, { rows, order, counts, names }, arrived) => {
  const read = (row) => {
    if (row === null) return null;
    const [shape, data] = Array.isArray(row) ? row : [[], [row]];
    return words ? { shape, data } : constant(exact, shape, data);
  };
  if (rows) return (state) => read(rows[order ? (order[state] ?? 0) : state]);
  const loaded = new Map();
  let busy = false;
  const load = async (name) => {
    busy = true;
    if (document.readyState !== "complete") {
      await new Promise((done) => addEventListener("load", () => setTimeout(done)));
    }
    loaded.set(name, await loadRows(name).catch(() => []));
    if (loaded.size > KEPT_FILES) loaded.delete([...loaded.keys()][0]);
    busy = false;
    arrived();
  };
  return (state) => {
    let [file, index] = [0, state];
    while (index >= counts[file]) index -= counts[file++];
    const found = loaded.get(names[file]);
    if (!found && !busy) load(names[file]);
    if (found?.length === 0) loaded.delete(names[file]);
    return found && read(found[index] ?? null);
  };
};
const lent = {
  asPython,
  format: (array, ...look) =>
    primitive("format", false, look)([array]).data[0],
  withTrueMinus: (text) =>
    primitive("true_minus", false, [])([{ shape: [], data: [text] }]).data[0],
};
const scripts = new Map();
const compiled = (name, index, arrived) => {
  let run;
  const script = scripts.get(name) ?? loadPacked(name).then((link) => link(lent));
  scripts.set(name, script);
  script
    .then(
      (functions) => functions[index],
      () => () => [],
    )
    .then((found) => {
      run = found;
      arrived();
    });
  return (controls) => run && { shape: [], data: run(controls) };
};
const compiledResult = (exact, array) => {
  if (!array) return null;
  const entry = (x) => (typeof x === "object" ? (exact ? x : toFloat(x)) : exact ? whole(x) : x);
  return { shape: array.shape, data: array.data.map(entry) };
};
const valueAt = (control, step) =>
  arithmetic("add", true)(
    decode(control.low),
    arithmetic("multiply", true)(whole(step), decode(control.step)),
  );
const inFloats = ({ shape, data }) => ({
  shape,
  data: data.map((x) => (typeof x === "object" ? toFloat(x) : x)),
});
function replayer({ controls, nodes, outputs }, arrived) {
  const values = [];
  const floats = [];
  let previous = [];
  let current = [];
  const floatsOf = (row) => {
    const value = values[row];
    floats[row] ??= value && nodes[row][1] ? inFloats(value) : value;
    return floats[row];
  };
  const positioned = (which, exact) => {
    const [control, at] =
      typeof which === "number" ? [controls[which], current[which]] : [which, which.start];
    const data = at.map((step) => valueAt(control, step));
    return { shape: control.shape, data: exact ? data : data.map(toFloat) };
  };
  const steps = nodes.map(([op, flag, near, ...parameters], row) => {
    const [exact, args] = [Boolean(flag), near.map((arg) => (arg < 0 ? row + arg : arg))];
    const [first, second, third] = parameters;
    if (op === "words") return { args, run: () => ({ shape: first, data: second }) };
    if (op === "constant") return { args, run: () => constant(exact, first, second) };
    if (op === "control") return { args, run: () => positioned(first, exact), follows: [first] };
    if (op === "compiled") {
      const run = compiled(second, third, arrived);
      const follows = first.filter(Number.isInteger);
      return { args, run: () => run(first.map((k) => positioned(k))), follows };
    }
    if (op === "result") {
      const run = () =>
        values[args[0]] && compiledResult(exact, values[args[0]]?.data[first]?.[second]);
      return { args, run };
    }
    if (op === "table") {
      const rowAt = lookup(exact, second, third, arrived);
      const run = () => {
        let number = 0;
        for (const k of first)
          for (const step of current[k]) number = number * controls[k].count + step;
        return rowAt(number);
      };
      return { args, run, follows: first };
    }
    const apply = primitive(op, exact, parameters);
    const run = () => {
      const given = args.map((arg) => (exact ? values[arg] : floatsOf(arg)));
      const lacking = (op === "select" ? given.slice(0, 1) : given).findIndex((arg) => !arg);
      if (lacking >= 0) return given[lacking];
      try {
        return apply((given));
      } catch (error) {
        if (error instanceof RangeError) return null;
        throw error;
      }
    };
    return { args, run };
  });
  return (state) => {
    current = state;
    const changed = new Uint8Array(steps.length);
    steps.forEach(({ args, run, follows }, row) => {
      const moved = follows?.some((control) => state[control] !== previous[control]);
      if (moved || values[row] === undefined || args.some((arg) => changed[arg])) {
        values[row] = run();
        floats[row] = undefined;
        changed[row] = 1;
      }
    });
    previous = [...state];
    return outputs.map(floatsOf);
  };
}
class Dial {
  constructor(control, moved) {
    this.control = control;
    this.steps = control.start;
    this.moved = moved;
  }
  valueAt(step) {
    return toFloat(valueAt(this.control, step));
  }
  position(value) {
    return (value - this.valueAt(0)) / (this.valueAt(1) - this.valueAt(0));
  }
  setAll(steps) {
    if (steps.some((step, entry) => step !== this.steps[entry])) {
      this.steps = steps;
      this.moved();
    }
  }
  set(entry, position) {
    const step = Math.min(Math.max(Math.round(position), 0), this.control.count - 1);
    if (step >= 0) this.setAll(this.steps.with(entry, step));
  }
}
class Store {
  constructor(graph) {
    this.dials = new Map(graph.controls.map((c) => [c.name, new Dial(c, () => this.schedule())]));
    this.replay = replayer(graph, () => this.schedule());
    this.followers = [];
    this.due = false;
  }
  dial(name) {
    return (this.dials.get(name));
  }
  watch(slots, paint, fail) {
    let seen = [];
    this.followers.push((outputs) => {
      const now = slots.map((slot) => outputs[slot]);
      if (now.includes(undefined) || now.every((output, k) => output === seen[k])) return;
      if (now.includes(null)) fail?.();
      else paint(...(now));
      seen = now;
    });
  }
  schedule() {
    if (!this.due) queueMicrotask(() => this.flush());
    this.due = true;
  }
  flush() {
    if (!this.due) return;
    this.due = false;
    const outputs = this.replay([...this.dials.values()].map((dial) => dial.steps));
    for (const follower of this.followers) follower(outputs);
  }
}
const pageStore = new Store(JSON.parse(one("#site-graph").textContent ?? ""));
paint(pageStore);
bindInputs(pageStore);
bindDragging(pageStore);
followAddress(pageStore);
pageStore.schedule();
pageStore.flush();
})();
