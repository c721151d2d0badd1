"""A question, whose answers have keys and can be clicked."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from lakegame.app.dialogs.dialog import Dialog
from lakegame.app.prompts import Prompts
from lakegame.app.widgets.lines import KeyClicked
from lakegame.base.numerals import printable


class QuestionDialog(Dialog[None]):
    """It only shows the session's question. The app closes it when that has been answered."""

    DEFAULT_CSS = """
    QuestionDialog .box { width: 60; padding: 1 2; }
    QuestionDialog OptionList { margin-top: 1; }
    """

    def __init__(self, prompts: Prompts) -> None:
        super().__init__()
        self._text = prompts.question.text if prompts.question else ""
        self._answers = list(prompts.commands())

    def compose(self) -> ComposeResult:
        labels = [
            Content.assemble((f" {each.sign:>3}  ", "bold"), each.about) for each in self._answers
        ]
        answers = OptionList(*labels, compact=True)
        answers.highlighted = None  # So that one enter too many agrees to nothing.
        with Vertical(classes="box"):
            yield Static(Content.styled(printable(self._text), "bold"))
            yield answers

    def action_cancel(self) -> None:
        self.post_message(KeyClicked("escape"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(KeyClicked(self._answers[event.option_index].key))
