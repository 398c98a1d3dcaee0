"""Python's statements and functions as JavaScript."""

import ast
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from explorable.compile.calls import Calls
from explorable.compile.expressions import quoted
from explorable.compile.loops import NotPlain, PlainLoop
from explorable.compile.scopes import (
    Uncompilable,
    assigned,
    captured,
    declared,
    identifier,
    own_nodes,
)

type Function = ast.FunctionDef | ast.Lambda


def parameters_of(node: Function) -> list[str]:
    """Return the named parameters, in the order in which the compiled body takes them."""
    return [arg.arg for arg in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)]


def defined(node: Function, body: str) -> str:
    """Return a compiled body as a function that takes keywords."""
    names, given = ",".join(map(quoted, parameters_of(node))), node.args
    count = f",{len(given.posonlyargs) + len(given.args)}" if given.vararg or given.kwarg else ""
    return f"define({body},[{names}]{count}{',true' * bool(given.kwarg)})"


class Statements(Calls):
    _loops: tuple[str, ...] = ()  # the labels that `break` leaves by
    _as_last_resort = False  # whether this is the code for when a plain loop fails

    def block(self, body: Sequence[ast.stmt]) -> str:
        return "".join(self.counting(node, self._statement(node)) for node in body)

    def counting(self, node: Any, code: str) -> str:
        """Tell the runtime, around some code, if the truth values that it counts are NumPy's."""
        own = node if hasattr(node, "lineno") else node.value  # a lambda's body
        last = own.lineno if hasattr(own, "body") else own.end_lineno
        lines = self.linker.counting_lines
        if self.scope.in_library or not any(own.lineno <= line <= last for line in lines):
            return code
        return f"machine.numpysTruths++;try{{{code}}}finally{{machine.numpysTruths--}}"

    def function(self, node: Function, defaults: dict[str, str], name: str = "") -> str:
        """Return the body of a function as JavaScript's own, with a default for some parameters."""
        body: list[Any] = node.body if isinstance(node.body, list) else [ast.Return(node.body)]
        rest = [arg and arg.arg for arg in (node.args.vararg, node.args.kwarg)]
        names = parameters_of(node)
        names += [name or f"unused{k}" for k, name in enumerate(rest)] if any(rest) else []
        outside = declared(body, ast.Global)
        local = (assigned(body) | set(names)) - outside - declared(body, ast.Nonlocal)
        inner = Statements(self.linker, self.scope.inner(local, outside))
        inner.scope.known, inner.scope.captured = imports(body), captured(body)
        code = inner.block(body)
        code = f"{inner.scope.declarations(set(names))}spend(4);{code}"
        code += "" if isinstance(body[-1], ast.Return) else "return null"
        if any(isinstance(part, ast.Yield | ast.YieldFrom) for part in own_nodes(body)):
            code = f"return new Cursor((function*(){{{code}}})())"
        heads = (f"_{identifier(n)}{f'={defaults[n]}' if n in defaults else ''}" for n in names)
        return f"function {name}({','.join(heads)}){{{code}}}"

    def _statement(self, node: ast.stmt) -> str:
        if isinstance(node, ast.Pass | ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom):
            return ""
        if not (method := getattr(self, f"_{type(node).__name__}", None)):
            raise Uncompilable(
                f"a statement such as `{ast.unparse(node).split()[0]}` is not compiled"
            )
        if not isinstance(node, ast.For | ast.While) or self._as_last_resort:
            return str(method(node))
        try:
            attempt = PlainLoop(self, node)
        except NotPlain:
            return method(node) if self.doubles else self._unboxed(node, method)
        self._as_last_resort = True
        usual, self._as_last_resort = method(node), False
        return attempt.before(usual)

    def _unboxed(self, loop: ast.For | ast.While, write: Callable[[Any], str]) -> str:
        """The doubles are in an array, as an engine that joins a loop midway boxes variables."""
        if not (names := self.worth_unboxing(loop)):
            return write(loop)
        held = self.scope.temporary()
        self.doubles = {name: f"{held}[{k}]" for k, name in enumerate(names)}
        pairs, code = [(self.name(name), d) for name, d in self.doubles.items()], write(loop)
        self.doubles = {}
        before = "".join(f"{double}=raw({name});" for name, double in pairs)
        after = "".join(f"if({name}===UNBOXED){name}={double};" for name, double in pairs)
        return f"{held}={[0.5] * len(names)};{before}try{{{code}}}finally{{{after}}}"

    def _pair_of(self, target: ast.expr) -> tuple[str, str] | None:
        name = getattr(target, "id", "")
        return (self.name(name), self.doubles[name]) if name in self.doubles else None

    def _Expr(self, node: ast.Expr) -> str:
        return "" if isinstance(node.value, ast.Constant) else f"{self.expression(node.value)};"

    def _Return(self, node: ast.Return) -> str:
        return f"return {self.expression(node.value) if node.value else 'null'};"

    def _Assign(self, node: ast.Assign) -> str:
        target, value = node.targets[0], node.value
        if len(node.targets) > 1:
            whole = self.scope.temporary()
            stores = "".join(f"{self.assign(each, whole)};" for each in node.targets)
            return f"{whole}={self.expression(value)};{stores}"
        if (
            isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
            and not any(isinstance(part, ast.Starred) for part in (*target.elts, *value.elts))
        ):  # a, b = b, a needs no tuple
            reads = stores = ""
            for each, part in zip(target.elts, value.elts, strict=True):
                held = self.scope.temporary()
                if pair := self._pair_of(each):
                    reads += self.into_pair(held, double := self.scope.temporary(), part)
                    stores += f"{pair[0]}={held};{pair[1]}={double};"
                else:
                    reads += f"{held}={self.expression(part)};"
                    stores += f"{self.assign(each, held)};"
            return reads + stores
        if pair := self._pair_of(target):
            return self.into_pair(*pair, value)
        return f"{self.assign(target, self.expression(value))};"

    def _AnnAssign(self, node: ast.AnnAssign) -> str:
        return self._Assign(ast.Assign([node.target], node.value)) if node.value else ""

    def _AugAssign(self, node: ast.AugAssign) -> str:
        def update(old: str, value: str, spare: str = "") -> str:
            if isinstance(node.op, ast.Add):
                return f"addInPlace({old},{value}{spare})"
            return f"updated({old},{self.operation(node.op, old, value, spare)})"

        target = node.target
        if isinstance(target, ast.Name):
            old = ast.BinOp(ast.Name(target.id, ast.Load()), node.op, node.value)
            if pair := self._pair_of(target):
                return self.into_pair(*pair, old, update)
            return f"{self.name(target.id)}={self.arithmetic(old, update)};"
        (first, owner), held = self.held(target.value), self.scope.temporary()
        made = update(held, self.expression(node.value))
        if isinstance(target, ast.Subscript):
            key_first, key = self.held(target.slice)
            return f"{held}=item({first},{key_first});setItem({made},{owner},{key});"
        name = self.linker.member(target.attr)
        return f"{held}=attribute(null,{first}.{name});{owner}.{name}={made};"

    def _Delete(self, node: ast.Delete) -> str:
        return "".join(
            f"deleteItem({self.expression(t.value)},{self.expression(t.slice)});"
            if isinstance(t, ast.Subscript)
            else f"{self.assign(t, 'undefined')};"
            for t in node.targets
        )

    def _If(self, node: ast.If) -> str:
        otherwise = f"else{{{self.block(node.orelse)}}}" if node.orelse else ""
        return f"if({self.test(node.test)}){{{self.block(node.body)}}}{otherwise}"

    def _While(self, node: ast.While) -> str:
        return self._loop(node, f"while({self.test(node.test)}){{")

    def _For(self, node: ast.For) -> str:
        head = self.over(node.iter, self.expression(node.iter))
        return self._loop(node, f"{head}{{{self.assign(node.target, 'x')};")

    def _loop(self, node: ast.For | ast.While, head: str) -> str:
        outer, label = self._loops, f"loop{len(self._loops)}_{node.lineno}" if node.orelse else ""
        self._loops = (*outer, label)
        code = f"{head}spend({len(node.body)});{self.block(node.body)}}}"
        self._loops = outer
        return f"{label}:{{{code}{self.block(node.orelse)}}}" if label else code

    def _Break(self, node: ast.Break) -> str:
        return f"break {self._loops[-1]};"

    def _Continue(self, node: ast.Continue) -> str:
        return "continue;"

    def _Assert(self, node: ast.Assert) -> str:
        return f'if(!{self.test(node.test)})fail("AssertionError");'

    def _Raise(self, node: ast.Raise) -> str:
        return f"raise({self.expression(node.exc)});" if node.exc else "throw error;"

    def _Try(self, node: ast.Try) -> str:
        code = self.block(node.body)
        if node.handlers:
            passed, handlers = self.scope.temporary(), ""
            for handler in node.handlers:
                wanted = self.expression(handler.type) if handler.type else "null"
                named = f"{self.name(handler.name)}=error;" if handler.name else ""
                handlers += f"if(catches(error,{wanted})){{{named}{self.block(handler.body)}}}else "
            code = f"machine.trying++;try{{{code}}}finally{{machine.trying--}}{passed}=true"
            code = f"{passed}=false;try{{{code}}}catch(error){{{handlers}throw error}}"
            code += f"if({passed}){{{self.block(node.orelse)}}}" if node.orelse else ""
        return f"try{{{code}}}finally{{{self.block(node.finalbody)}}}" if node.finalbody else code

    def _With(self, node: ast.With) -> str:
        """np.errstate is the one context that is known, and only where it silences warnings."""
        for call in (item.context_expr for item in node.items):
            if (
                not isinstance(call, ast.Call)
                or self.static(call.func) is not np.errstate
                or "raise" in ast.unparse(call)
            ):
                raise Uncompilable(f"`with {ast.unparse(call)[:30]}` is not compiled")
        return self.block(node.body)

    def _Match(self, node: ast.Match) -> str:
        subject = self.scope.temporary()
        code = f"{subject}={self.expression(node.subject)};"
        for case in node.cases:
            guard = f"&&{self.test(case.guard)}" if case.guard else ""
            code += (
                f"if({self._pattern(case.pattern, subject)}{guard}){{{self.block(case.body)}}}else "
            )
        return f"{code};"

    def _pattern(self, node: ast.pattern, subject: str) -> str:
        if isinstance(node, ast.MatchValue):
            return f"truth(equal({subject},{self.expression(node.value)}))"
        if isinstance(node, ast.MatchSingleton):
            return f"({subject}==={self.linker.constant(node.value)})"
        if isinstance(node, ast.MatchOr):
            return f"({'||'.join(self._pattern(each, subject) for each in node.patterns)})"
        if isinstance(node, ast.MatchAs):
            test = self._pattern(node.pattern, subject) if node.pattern else "true"
            return f"({test}&&({self.name(node.name)}={subject},true))" if node.name else test
        if isinstance(node, ast.MatchClass) and not node.patterns and not node.kwd_patterns:
            return f"isInstance({subject},{self.expression(node.cls)})"
        if isinstance(node, ast.MatchSequence):
            parts = (self._pattern(part, f"{subject}[{k}]") for k, part in enumerate(node.patterns))
            length = f"Array.isArray({subject})&&{subject}.length==={len(node.patterns)}"
            return f"({'&&'.join([length, *parts])})"
        raise Uncompilable(f"the pattern {ast.unparse(node)} is not compiled")

    def _FunctionDef(self, node: ast.FunctionDef) -> str:
        code = self._Lambda(node)
        for decorator in reversed(node.decorator_list):
            code = f"callable({self.expression(decorator)})({code})"
        return f"{self.name(node.name)}={code};"

    def _Lambda(self, node: Function) -> str:
        """A default is worked out once, where the function is defined."""
        given = node.args
        positional = [*given.posonlyargs, *given.args][::-1]
        pairs = [
            *zip(positional, given.defaults[::-1], strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {arg.arg: self.expression(value) for arg, value in pairs if value}
        names = {name: f"default_{identifier(name)}" for name in defaults}
        code = defined(node, self.function(node, names))
        return (
            f"(({','.join(names.values())})=>{code})({','.join(defaults.values())})"
            if names
            else code
        )


def imports(body: list[Any]) -> dict[str, Any]:
    """Return what the imports inside a function bind."""
    known = {}
    for node in own_nodes(body):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            try:
                if isinstance(node, ast.ImportFrom):
                    known[alias.asname or alias.name] = getattr(
                        import_module(node.module or ""), alias.name
                    )
                else:
                    top = alias.name.partition(".")[0]
                    known[alias.asname or top] = import_module(alias.name if alias.asname else top)
            except ImportError, AttributeError, ValueError:
                raise Uncompilable(f"`{ast.unparse(node)}` is not compiled") from None
    return known
