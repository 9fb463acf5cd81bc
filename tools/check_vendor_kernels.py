"""Compiles the vendors' kernels for their own targets, without a GPU.

Usage: check_vendor_kernels.py SOURCES PROGRAMS, where tests/record_programs.c wrote the folder PROGRAMS.

Every file in a vendor's folder, and every branch of its #if directives, must be part of some recorded program.
There are hundreds of programs, so only enough are compiled to cover each branch, and each kernel in each type.
Clang passes inline PTX on unread, so NVIDIA's assembler, $PTXAS, then reads its output.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

VENDORS = {"nvidia", "amd", "intel"}
# Clang 14 declares vload_half only with this extension.
CLANG = ["clang", "-x", "cl", "-cl-std=CL1.2", "-Xclang", "-cl-ext=+cl_khr_fp16", "-o", "-"]
# Clang 14 knows no newer target. The assembler gets the real one.
NVIDIA = ["-target", "nvptx64-nvidia-nvcl", "-march=sm_80"]
DEFINITIONS = ["-Dasm=__asm__", "-Dcl_khr_int64_base_atomics"]
BRANCH = re.compile(r"\s*#\s*(if|elif|else)")


class Program(NamedTuple):
    target: str
    options: list[str]
    source: str
    covers: set[str]


def run(command: list[str], text: str, check: bool = True) -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=check).stdout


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
    options += DEFINITIONS
    marked, path, number = [], "", 0
    for line in source.replace("\\\n", "\0").split("\n"):
        number += 1 + line.count("\0")
        if start := re.fullmatch(r'#line 1 "(.*)"', line):
            path, number = start[1], 0
        marked.append(line.replace("\0", " "))
        if is_vendors(path) and (start or BRANCH.match(line)):
            first_line = number - line.count("\0")
            marked.append(f'"reached {path}:{first_line}"')
    if not is_vendors(path):
        return Program(target, options, source, set())
    definitions = [option for option in options if option.startswith("-D")]
    live = run(["cpp", *definitions], "\n".join(marked), check=False)
    types = [option for option in options if option.startswith("-DTYPE=")]
    return Program(
        target, options, source, {*re.findall(r'"reached (.*)"', live), f"{path} {target} {types}"}
    )


def covering(programs: list[Program]) -> list[Program]:
    chosen: list[Program] = []
    missing = {feature for program in programs for feature in program.covers}
    while missing:
        chosen.append(max(programs, key=lambda program: len(program.covers & missing)))
        missing -= chosen[-1].covers
    return chosen


def assemble(ptx: str, target: str) -> None:
    """Uncovers the instructions that the library uncovers at run time. OpenCL's functions get empty bodies."""
    if target == "sm_90":  # There the driver allows larger local arrays than the assembler does.
        ptx = re.sub(r"(\.shared \.align .*)\[\d+\];", r"\1[16];", ptx)
    if "/*@" in ptx:
        ptx, target = ptx.replace("/*@", "").replace("@*/", ""), target + "a"
    ptx = re.sub(r"\.version .*\n\.target \w+", f".version 8.3\n.target {target}", ptx, count=1)
    ptx = re.sub(r"(\.func[^;{]* _Z[^;{]*);", r"\1 { ret; }", ptx)
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
        file.write(ptx)
        file.flush()
        run([os.environ.get("PTXAS", "ptxas"), "-arch", target, "-O0", "-o", os.devnull, file.name], "")


def failure_of(program: Program) -> str:
    try:
        assemble(run([*CLANG, *NVIDIA, *program.options, "-O1", "-S", "-"], program.source), program.target)
    except subprocess.CalledProcessError as error:
        return f"{error.cmd[0]} for {program.target} with {' '.join(program.options)}\n{error.stderr}"
    return ""


def main(sources: str, folder: str) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = covering(list(pool.map(read_program, sorted(Path(folder).glob("*.cl")))))
        failures = [failure for failure in pool.map(failure_of, programs) if failure]
    passed = len(programs) - len(failures)
    for branch in sorted(branches_of(Path(sources)).difference(*(program.covers for program in programs))):
        failures.append(f"{branch.removesuffix(':0')} is reached by no call of tests/record_programs.c")
    for failure in failures:
        print("FAILED", failure)
    print(f"{passed} passed, {len(failures)} failed")
    return 1 if failures or not passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
