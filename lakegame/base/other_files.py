"""Files that people hand in by mistake, known by their content."""

import re

# torch.save writes a zip that begins with data.pkl. It used to pickle a fixed number first.
PYTORCH = re.compile(
    rb"PK\x03\x04.{26}[^/]{1,255}/data\.pkl|\x80.{1,10}\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19", re.DOTALL
)
NOTEBOOK = re.compile(rb'\W{0,9}\{.*"(cell_type|nbformat)"\s*:', re.DOTALL)
SCRIPT_LINE = re.compile(
    r"^(#!/|import [\w.]+( as \w+|(, ?[\w.]+)*)[ \t\r]*(#|$)|from [\w.]+ import |def \w+\()",
    re.MULTILINE,
)
IS_PYTORCH = (
    "is a PyTorch file, and networks and tensors are not read.\n"
    'Save the values of every state instead: numpy.save("q.npy", q.detach().cpu().numpy())'
)


def other_file(start: bytes) -> str | None:
    """What to say of a file that begins so, if it is of a kind that nothing here reads."""
    if start.startswith(b"version https://git-lfs"):
        return (
            "is a Git LFS pointer, not the file that it stands for.\n"
            "Fetch that with `git lfs pull`, or download it from the repository's page."
        )
    if PYTORCH.match(start):
        return IS_PYTORCH
    if NOTEBOOK.match(start):
        return (
            "is a Jupyter notebook, which is never run.\n"
            'Save what it makes to a file of its own, such as: numpy.save("q.npy", q)'
        )
    return None


def is_script(text: str) -> bool:
    return SCRIPT_LINE.search(text[:100_000]) is not None
