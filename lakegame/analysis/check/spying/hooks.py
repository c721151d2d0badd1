"""Putting our own functions in the place of others, and putting those back."""

from collections.abc import Callable
from functools import wraps
from typing import Any


class Hooks:
    def __init__(self) -> None:
        self._originals: list[tuple[Any, str, Any]] = []
        self.removed = False

    def add(self, holder: Any, name: str, hook: Callable[..., Any]) -> None:
        """The hook is called with the real function, and then its arguments."""
        real = getattr(holder, name)

        @wraps(real)
        def replacement(*arguments: Any, **options: Any) -> Any:
            if self.removed:  # The script has kept a reference to this function.
                return real(*arguments, **options)
            return hook(real, *arguments, **options)

        self._originals.append((holder, name, real))
        setattr(holder, name, replacement)

    def remove(self) -> None:
        self.removed = True
        while self._originals:
            setattr(*self._originals.pop())
