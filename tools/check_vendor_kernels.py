"""Compiles the vendors' kernels for their own targets, without a GPU.

Usage: check_vendor_kernels.py SOURCES PROGRAMS, where tests/record_programs.c wrote the folder PROGRAMS.

Every file in a vendor's folder, and every branch of its #if directives, must be part of some recorded program.
For NVIDIA there are over a thousand, so only enough are compiled to cover each branch, and each kernel in each
type. For AMD and Intel all are, the portable ones too.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from vendor_compilers import PoorCode, compile_for, run

VENDORS = {"nvidia", "amd", "intel"}
# It sorts a matrix into slices, with arrays that no GPU's registers need hold.
RUNS_ONCE = "sparse/products/slicing.cl"
BRANCH = re.compile(r"\s*#\s*(if|elif|else)")


class Program(NamedTuple):
    name: str
    target: str
    options: list[str]
    source: str
    covers: set[str]


def is_vendors(path: str) -> bool:
    return not VENDORS.isdisjoint(Path(path).parts)


def branches_of(sources: Path) -> set[str]:
    """Each is named by its file and line. Line 0 stands for the file itself."""
    branches = set()
    for file in sources.rglob("*.cl"):
        if is_vendors(path := str(file.relative_to(sources))):
            lines = enumerate(["#if", *file.read_text(encoding="utf-8").splitlines()])
            branches |= {f"{path}:{number}" for number, line in lines if BRANCH.match(line)}
    return branches


def read_program(file: Path) -> Program:
    heading, source = file.read_text(encoding="utf-8").split("\n", 1)
    _, target, *options = heading.split()
    marked, path, number = [], "", 0
    for line in source.replace("\\\n", "\0").split("\n"):
        number += 1 + line.count("\0")
        if start := re.fullmatch(r'#line 1 "(.*)"', line):
            path, number = start[1], 0
        marked.append(line.replace("\0", " "))
        if is_vendors(path) and (start or BRANCH.match(line)):
            first_line = number - line.count("\0")
            marked.append(f'"reached {path}:{first_line}"')
    is_nvidias = target.startswith("sm_")
    kind = [option for option in options if option.startswith("-DTYPE=") or not is_nvidias]
    if (is_nvidias and not is_vendors(path)) or path == RUNS_ONCE:
        return Program(path, target, options, source, set())
    definitions = [option for option in options if option.startswith("-D")]
    live = run(["cpp", *definitions], "\n".join(marked), check=False) if is_vendors(path) else ""
    return Program(
        path, target, options, source, {*re.findall(r'"reached (.*)"', live), f"{path} {target} {kind}"}
    )


def covering(programs: list[Program]) -> list[Program]:
    chosen: list[Program] = []
    missing = {feature for program in programs for feature in program.covers}
    while missing:
        chosen.append(max(programs, key=lambda program: len(program.covers & missing)))
        missing -= chosen[-1].covers
    return chosen


def outcome_of(program: Program) -> tuple[bool, str]:
    name = f"{program.name} for {program.target}"
    try:
        note = compile_for(program.target, program.options, program.source)
    except subprocess.CalledProcessError as error:
        return False, f"{name} with {' '.join(program.options)}\n{error.stderr}{error.stdout}"
    except PoorCode as error:
        return False, f"{name} with {' '.join(program.options)}: {error}"
    return True, note and f"{name}: {note}"


def main(sources: str, folder: str) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = covering(list(pool.map(read_program, sorted(Path(folder).glob("*.cl")))))
        outcomes = list(pool.map(outcome_of, programs))
    failures = [text for is_good, text in outcomes if not is_good]
    print(*(text for is_good, text in outcomes if is_good and text), sep="\n")
    passed = len(programs) - len(failures)
    for branch in sorted(branches_of(Path(sources)).difference(*(program.covers for program in programs))):
        failures.append(f"{branch.removesuffix(':0')} is reached by no call of tests/record_programs.c")
    for failure in failures:
        print("FAILED", failure)
    print(f"{passed} passed, {len(failures)} failed")
    return 1 if failures or not passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
