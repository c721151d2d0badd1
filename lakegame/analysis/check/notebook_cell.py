"""A notebook's cell, running in this process. Only `%%check` comes here."""

import ast
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.spying.own_code import OwnCode
from lakegame.analysis.check.spying.spy import Spy, StopSpying


class NotebookCell(Observed):
    """It is the spy's listener too. The notebook is the user's, so nothing is stood in for."""

    told_to_stop = False

    def __init__(
        self, name: str, text: str, most_steps: int, name_of: Callable[[str], str]
    ) -> None:
        super().__init__(name, {name: text})
        self._most_steps, self._name_of = most_steps, name_of

    @property
    def ending(self) -> str:
        return f"The report ends where {self.cut_short}. The cell itself ran on."

    def name_of(self, file: str) -> str:
        return self._name_of(file)

    def run(self, namespace: dict[str, Any]) -> object:
        """Returns the value of its last line. Whatever the cell raises is raised on."""
        body, last = ast.parse(self.texts[self.name], self.name), ast.parse("None", mode="eval")
        if body.body and isinstance(line := body.body[-1], ast.Expr):
            body.body, last = body.body[:-1], ast.Expression(line.value)
        code = compile(body, self.name, "exec", dont_inherit=True)
        result = compile(last, self.name, "eval", dont_inherit=True)
        own, debugger = OwnCode(self.texts), sys.gettrace()
        spy = Spy(self, own, self._most_steps)
        for thing in list(namespace.values()):  # Its world may be from an earlier cell.
            if own.is_own(thing):
                spy.follow_class(type(thing))
            elif isinstance(thing, type) and thing.__module__ == "__main__":
                spy.follow_class(thing)
        try:
            exec(code, namespace)
            return eval(result, namespace)
        except BaseException as error:
            self.send("failure", *own.failure(error))
            raise
        finally:
            spy.finish()
            sys.settrace(debugger)

    def send(self, *message: object) -> None:
        self.take(*message)

    def stop(self) -> NoReturn:
        raise StopSpying
