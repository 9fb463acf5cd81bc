"""Compiles one program with its vendor's compiler, and judges the code. A fault raises an exception.

$PTXAS is NVIDIA's assembler, $ROCM_BITCODE the folder of AMD's device libraries, and $OCLOC Intel's compiler.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

LANGUAGE = ["-x", "cl", "-cl-std=CL1.2", "-S", "-o", "-"]
LEAST_SHARE = 0.75


class PoorCode(Exception):
    pass


def run(command: list[str], text: str = "", check: bool = True, **settings: str) -> str:
    environment = os.environ | settings
    return subprocess.run(
        command, input=text, capture_output=True, text=True, check=check, env=environment
    ).stdout


def require(condition: object, fault: str) -> None:
    if not condition:
        raise PoorCode(fault)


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
        run([os.environ.get("PTXAS", "ptxas"), "-arch", target, "-O0", "-o", os.devnull, file.name])


def compile_for_nvidia(target: str, options: list[str], source: str) -> str:
    """Clang passes inline PTX on unread, so the assembler reads its output. That gets the real target."""
    # Clang 14 declares vload_half only with this extension, and knows no newer target.
    clang = ["clang", *LANGUAGE, "-Xclang", "-cl-ext=+cl_khr_fp16", "-target", "nvptx64-nvidia-nvcl"]
    definitions = ["-Dasm=__asm__", "-Dcl_khr_int64_base_atomics"]
    assemble(run([*clang, "-march=sm_80", *definitions, *options, "-O1", "-"], source), target)
    return ""


def judge_gemm(options: list[str], source: str, code: str, patterns: tuple[str, str, str]) -> str:
    """The patterns match a matrix instruction, a multiply-add, and any instruction that is not a wait."""
    matrix, multiply_add, instruction = (re.compile(pattern, re.MULTILINE) for pattern in patterns)
    if "void gemm_cores" in source:
        require(matrix.search(code), "the matrix instruction is missing")
    if not is_large_sgemm(options):
        return ""
    loop = max(
        re.split(r"^\S+:|^.*\b(?:s_cbranch|jmpi|goto).*", code, flags=re.MULTILINE),
        key=lambda block: len(multiply_add.findall(block)),
    )
    share = len(multiply_add.findall(loop)) / len(instruction.findall(loop))
    require(share >= LEAST_SHARE, f"multiply-adds are {share:.0%} of the main loop")
    return f"multiply-adds are {share:.0%} of sgemm's main loop"


def is_large_sgemm(options: list[str]) -> bool:
    """Without local memory, the one tiling is 4 deep."""
    is_large = not {"-DTILE_M=128", "-DTILE_K=4"}.isdisjoint(options)
    return is_large and {"-DTYPE=1", "-DA_ALONG_K=0", "-DB_ALONG_K=1"} <= {*options}


def compile_for_amd(target: str, options: list[str], source: str) -> str:
    libraries = f"--rocm-device-lib-path={os.environ['ROCM_BITCODE']}"
    clang = ["clang-19", *LANGUAGE, "-target", "amdgcn-amd-amdhsa", f"-mcpu={target}", libraries]
    code = run([*clang, *options, "-O3", "-"], source)
    require(not re.search(r"; ScratchSize: [1-9]", code), "it spills")
    waves = min(int(count) for count in re.findall(r"; Occupancy: (\d+)", code))
    require(waves >= 2 or not is_large_sgemm(options), "only one wave fits")
    patterns = (r"v_[mw][fm]ma_", r"^\tv_(?:pk_|dual_)?fmac?_f32", r"^\t(?!s_wait|s_nop|s_delay|s_clause)[a-z]")
    note = judge_gemm(options, source, code, patterns)
    return note and f"{note}, with {waves} waves"


def compile_for_intel(target: str, options: list[str], source: str) -> str:
    """A second dump of a kernel means that the first attempt spilled. The retry may not, and is far slower."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "program.cl").write_text(source, encoding="utf-8")
        # This version of the compiler lacks the extension's macro, which the driver defines.
        flags = " ".join([*options, "-Dcl_intel_subgroup_matrix_multiply_accumulate"])
        ocloc = [os.environ["OCLOC"], "compile", "-file", f"{name}/program.cl", "-out_dir", name]
        dumping = {"IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": name}
        run([*ocloc, "-device", target, "-options", flags], "", True, **dumping)
        require(not any(folder.glob("*_1_simd*.asm")), "it was compiled again after spilling")
        code = "".join(dump.read_text(encoding="utf-8") for dump in folder.glob("*.asm"))
    require(code and not re.search(r"spill size [1-9]", code), "it spills")
    return judge_gemm(options, source, code, (r"\bdpas", r"^.{8}mad \(", r"^.{8}(?!sync)[a-z][\w.]* +\("))


def compile_for(target: str, options: list[str], source: str) -> str:
    """Returns what is worth reporting about the code."""
    if target.startswith("sm_"):
        return compile_for_nvidia(target, options, source)
    return (compile_for_amd if target.startswith("gfx") else compile_for_intel)(target, options, source)
