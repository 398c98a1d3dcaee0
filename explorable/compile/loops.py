"""A loop of nothing but arithmetic is tried on plain doubles, which engines keep in registers.

Beside each number is a flag that says if it is a float. The loop has no effect until it ends, so
wherever doubles might not give Python's result it clears `ok`, and the usual code starts afresh.
"""

import ast
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from explorable.compile.expressions import Expressions, number
from explorable.compile.scopes import identifier

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_TESTS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "===", ast.NotEq: "!=="}
_DIVISIONS = {ast.FloorDiv: ("floorQuotient", "floorDivide"), ast.Mod: ("remainder", "modulo")}
_FUNCTIONS = [
    (getattr(module, name), f"Math.{name}")
    for module in (math, np)
    for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "tanh")
]
_LEAVE = "if(!ok)break attempt;"
_STORES = "\0"  # stands for the write-back, until all the variables are known


class NotPlain(Exception):
    pass


class _Number(NamedTuple):
    code: str
    is_float: str  # JavaScript, to be read after the code has run


def _either(a: _Number, b: _Number) -> str:
    flags = [flag for flag in dict.fromkeys((a.is_float, b.is_float)) if flag != "0"]
    return "1" if "1" in flags else f"({'|'.join(flags)})" if flags else "0"


class PlainLoop:
    def __init__(self, writer: Expressions, loop: ast.For | ast.While) -> None:
        """Raise NotPlain if the loop does anything else."""
        self._writer, self._temporaries, self._depth = writer, 0, 0
        self._given: dict[str, None] = {}  # the names that it may read before it binds them
        self._bound: dict[str, None] = {}
        self._sure = set[str]()  # those that are bound at this point, whichever way it came
        self._code = self._statement(loop)

    def before(self, usual: str) -> str:
        """Return the attempt, and the usual code for when it fails."""
        writer, stores = self._writer, "machine.fuel=fuel;"
        variables = ["ok=!machine.trying", "fuel=machine.fuel|0"]
        for name in self._given | self._bound:
            own, flag = self._variable(name)
            value = writer.expression(ast.Name(name, ast.Load()))
            given = name in self._given
            variables.append(
                f"{own}=raw({value}),{flag}=+(rankOf({value})===FLOAT)"
                if given
                else f"{own}=0,{flag}"
            )
            if name in self._bound:
                store = writer.assign(ast.Name(name, ast.Store()), f"{flag}?asFloat({own}):{own}")
                stores += f"{store};" if given else f"if({flag}!==undefined){store};"
        variables += [f"p{k}" for k in range(self._temporaries)]
        numbers = (self._variable(name).code for name in self._given)
        checks = "".join(f"ok&&={own}==={own};" for own in numbers)
        attempt = f"let {','.join(variables)};{checks}{_LEAVE}{self._code}{_STORES}break plain"
        return f"plain:{{attempt:{{{attempt.replace(_STORES, _LEAVE + stores)}}}{usual}}}"

    def _variable(self, name: str) -> _Number:
        return _Number(f"n_{identifier(name)}", f"f_{identifier(name)}")

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"p{self._temporaries - 1}"

    def _block(self, body: Sequence[ast.stmt]) -> tuple[str, set[str]]:
        """Return the code of a block that may not run, and the names that are bound after it."""
        outside, self._sure = self._sure, set(self._sure)
        code = "".join(map(self._statement, body))
        inside, self._sure = self._sure, outside
        return code, inside

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                return self._bind(targets, [*map(self._number, values)])
            case ast.Assign(targets, value):
                return self._bind(targets, [self._number(value)] * len(targets))
            case ast.AugAssign(target, op, value):
                return self._bind([target], [self._number(ast.BinOp(target, op, value))])
            case ast.If(test, body, orelse):
                condition = self._test(test)
                (yes, first), (no, second) = self._block(body), self._block(orelse)
                self._sure = first & second
                return f"if({condition}){{{yes}}}else{{{no}}}"
            case ast.While(test):
                return self._loop(node, "", self._test(test))
            case ast.For(_, ast.Call(function, bounds, [])) if self._is(function, range):
                ends = [(self._temporary(), self._number(bound)) for bound in bounds]
                start = "".join(f"{held}={end.code};ok&&=!{end.is_float};" for held, end in ends)
                made = f"new Range({','.join(held for held, _ in ends)})"
                start += f"{_LEAVE}let{{start:x,step,length}}={made};"
                return self._loop(node, start, "length-->0")
            case ast.Break() if self._depth:  # and not of a loop around it
                return f"break whole{self._depth};"
            case ast.Continue() if self._depth:
                return "continue;"
            case ast.Return(value):
                return f"{_STORES}return {self._writer.expression(value or ast.Constant(None))};"
        raise NotPlain

    def _bind(self, targets: Sequence[Any], values: Sequence[_Number]) -> str:
        reads = stores = ""
        for target, value in zip(targets, values, strict=True):
            if not isinstance(target, ast.Name):
                raise NotPlain
            self._bound[target.id] = None
            self._sure.add(target.id)
            if len(targets) > 1:
                held = _Number(self._temporary(), self._temporary())
                reads += f"{held.code}={value.code};{held.is_float}={value.is_float};"
                value = held
            own = self._variable(target.id)
            stores += f"{own.code}={value.code};{own.is_float}={value.is_float};"
        return reads + stores

    def _loop(self, node: ast.For | ast.While, start: str, test: str) -> str:
        """It goes in laps, as an engine boxes the variables of a loop that it joins midway."""
        outside, self._sure = self._sure, set(self._sure)
        self._depth = depth = self._depth + 1
        step = body = ""
        if isinstance(node, ast.For):
            step, body = "x+=step", self._bind([node.target], [_Number("x", "0")])
        body += f"fuel-={len(node.body)};{self._block(node.body)[0]}"
        self._depth, self._sure = depth - 1, outside
        # Subtracting nothing tells the engine that each is a number at the start of a lap.
        anew = "".join(f"{self._variable(name).code}-=0;" for name in self._given | self._bound)
        lap = f"for(let turn=256;turn--;{step}){{if(!({test}&&ok))break laps{depth};{body}}}"
        laps = f"laps{depth}:for(;;){{if(fuel<0)halt();{anew}{lap}}}"
        return f"whole{depth}:{{{start}{laps}{self._block(node.orelse)[0]}}}"

    def _is(self, node: ast.expr, function: Any) -> bool:
        return self._writer.static(node) is function

    def _test(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(True):
                return "true"
            case ast.BoolOp(op, values):
                return (
                    f"({('&&' if isinstance(op, ast.And) else '||').join(map(self._test, values))})"
                )
            case ast.UnaryOp(ast.Not(), operand):
                return f"!{self._test(operand)}"
            case ast.Compare(left, ops, others) if all(type(op) in _TESTS for op in ops):
                sides = [self._number(side).code for side in (left, *others)]
                tests = (f"{sides[k]}{_TESTS[type(op)]}{sides[k + 1]}" for k, op in enumerate(ops))
                return f"({'&&'.join(tests)})"
        return f"({self._number(node).code}!==0)"

    def _number(self, node: ast.expr) -> _Number:
        if type(value := self._writer.static(node)) in (int, float) and abs(value) < 2**53:
            return _Number(number(value), str(int(type(value) is float)))
        match node:
            case ast.Name(name):
                self._given |= {} if name in self._sure else {name: None}
                return self._variable(name)
            case ast.UnaryOp(ast.USub(), operand):
                return self._number(ast.BinOp(operand, ast.Mult(), ast.Constant(-1)))
            case ast.BinOp(left, op, right):
                return self._operation(op, self._number(left), self._number(right))
            case ast.IfExp(test, body, orelse):
                return self._choice(self._test(test), self._number(body), self._number(orelse))
            case ast.Call(function, [argument], []):
                return self._call(function, self._number(argument))
        raise NotPlain

    def _choice(self, test: str, yes: _Number, no: _Number) -> _Number:
        flag, held = self._temporary(), self._temporary()
        first, second = (f"({held}={way.code},{flag}={way.is_float},{held})" for way in (yes, no))
        return _Number(f"({test}?{first}:{second})", flag)

    def _operation(self, op: ast.operator, a: _Number, b: _Number) -> _Number:
        p, q, flag = self._temporary(), self._temporary(), _either(a, b)
        if isinstance(op, ast.Div):
            return _Number(f"({a.code}/{b.code})", "1")
        if type(op) in _DIVISIONS:
            floats, integers = (f"{helper}({p},{q})" for helper in _DIVISIONS[type(op)])
            divided = f"{q}&&ok?{flag}?{floats}:{integers}:(ok=false,0)"
            return _Number(f"({p}={a.code},{q}={b.code},{divided})", flag)
        if type(op) in _SIGNS:
            code = f"({a.code}{_SIGNS[type(op)]}{b.code})"
        elif isinstance(op, ast.Pow) and b.code == "2":
            code = f"({q}={a.code},{q}*{q})"
        elif isinstance(op, ast.Pow):  # of integers, it is left to the usual code
            return _Number(f"({p}=POWER.real({a.code},{b.code}),{flag}||(ok=false),{p})", "1")
        else:
            raise NotPlain
        signed = f"{p}||{flag}?{p}:0" if isinstance(op, ast.Mult) else p  # no int is −0
        exact = f"({p}={code},isExact({p})||{flag}||(ok=false),{signed})"
        return _Number(code if flag == "1" else exact, flag)

    def _call(self, function: ast.expr, x: _Number) -> _Number:
        p = self._temporary()
        if self._is(function, abs):
            return x._replace(code=f"Math.abs({x.code})")
        if self._is(function, float):
            return x._replace(is_float="1")
        if self._is(function, int):
            return _Number(f"({p}=Math.trunc({x.code})+0,isExact({p})||(ok=false),{p})", "0")
        for known, script in _FUNCTIONS:
            if self._is(function, known):
                return _Number(f"({p}={script}({x.code}),{p}-{p}===0||(ok=false),{p})", "1")
        raise NotPlain
