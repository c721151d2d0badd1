import subprocess
import sys
from graphlib import TopologicalSorter

import pytest


def test_no_files_import_each_other_in_a_circle():
    grimp = pytest.importorskip("grimp", exc_type=ImportError, reason="Wine cannot load it")
    graph = grimp.build_graph("lakegame", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 200


LATE_COMPILER = """
import atexit, threading
leaving, entered = threading.Event(), threading.Event()
atexit.register(lambda: print(leaving.set() or entered.wait(1)))
import lakegame.base.compiling, llvmlite.binding as llvm
compile_late = lambda: (leaving.wait(), llvm.get_process_triple(), entered.set())
threading.Thread(target=compile_late, daemon=True).start()
"""


def test_no_thread_enters_the_compiler_while_the_program_ends():
    ended = subprocess.run([sys.executable, "-c", LATE_COMPILER], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "False\n", "")
