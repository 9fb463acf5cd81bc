"""Draws our speed as a multiple of the vendor library's, from the benchmark's TSV files.

Usage: chart.py RESULTS.tsv... > chart.svg
"""

import csv
import math
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# Each bar: its label, the cases that it sums up, and the peer.
BARS = [
    ("sgemm, 4096 and 8192", r"gemm/large/s/", "cuBLAS"),
    ("dgemm, 4096 and 8192", r"gemm/large/d/", "cuBLAS"),
    ("cgemm and zgemm", r"gemm/large/[cz]/", "cuBLAS"),
    ("half and bfloat16 gemm", r"gemm/large/[hb]/", "cuBLAS"),
    ("sgemm in split mode", r"gemm/split/s/", "cuBLAS"),
    ("half gemm, assorted shapes", r"gemm/half/", "cuBLAS"),
    ("gemm, small, odd, thin, deep", r"gemm/shapes/", "cuBLAS"),
    ("half gemm with bias and GELU", r"matmul/fused/", "cuBLASLt"),
    ("4-bit weights, 1 to 16 tokens", r"matmul/q4_.-(one|few)/", "cuBLAS"),
    ("batched gemm, 2 to 128", r"gemm/batched/", "cuBLAS"),
    ("batched LU and inverses", r"small/(getrf|getrs|gesv|getri)/", "cuBLAS"),
    ("level 1", r"level1/large/", "cuBLAS"),
    ("gemv, ger and symv", r"level2/(large|skinny|symv)/", "cuBLAS"),
    ("symm, syrk, trmm and trsm", r"level3/", "cuBLAS"),
    ("LU and Cholesky", r"lapack/(getrf|potrf)/", "cuSOLVER"),
    ("QR", r"qr/(square|tall|thin)/", "cuSOLVER"),
    ("symmetric eigenproblems", r"syev/single/", "cuSOLVER"),
    ("unsymmetric eigenproblems", r"geev/single/", "cuSOLVER"),
    ("SVD", r"gesvd/", "cuSOLVER"),
    ("sparse matrix times vector", r"spmv/object/", "cuSPARSE"),
    ("sparse matrix times matrix", r"algebra/product/", "cuSPARSE"),
]

WIDTH, LEFT, RIGHT, TOP, ROW, LARGEST = 760, 230, 130, 58, 24, 4.0
TEXT, BAR, RULE = "#24292f", "#4c8bd9", "#d0d7de"


@dataclass
class Bar:
    label: str
    peer: str
    mean: float
    least: float


def read_seconds(paths: list[str]) -> dict[str, dict[str, float]]:
    """For each case, each contender's time at its fastest verified variant."""
    seconds: dict[str, dict[str, float]] = defaultdict(dict)
    for path in paths:
        lines = [line for line in Path(path).read_text().splitlines() if not line.startswith("#")]
        for row in csv.DictReader(lines, delimiter="\t"):
            if row["verified"] == "yes":
                times, name = seconds[row["case"]], row["contender"].split(":")[0]
                times[name] = min(float(row["seconds"]), times.get(name, math.inf))
    return seconds


def measure_bars(seconds: dict[str, dict[str, float]]) -> list[Bar]:
    bars = []
    for label, pattern, peer in BARS:
        cases = [t for case, t in seconds.items() if re.match(pattern, case) and {"ours", peer} <= t.keys()]
        ratios = [times[peer] / times["ours"] for times in cases]
        if ratios:
            bars.append(Bar(label, peer, math.exp(sum(map(math.log, ratios)) / len(ratios)), min(ratios)))
    return bars


def x_of(ratio: float) -> float:
    return round(LEFT + min(ratio, LARGEST) / LARGEST * (WIDTH - LEFT - RIGHT), 1)


def text(x: float, y: float, content: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{content}</text>'


def draw(bars: list[Bar], device: str) -> str:
    bottom = TOP + ROW * len(bars)
    parts = [
        (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}" '
        f'font-family="sans-serif" font-size="13" fill="{TEXT}">'),
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="22" font-weight="bold">Speed as a multiple of the vendor library\'s, {device}</text>',
        text(12, 42, "A bar is the geometric mean of its cases, and the dot is the worst of them."),
    ]
    for tick in range(int(LARGEST) + 1):
        colour = TEXT if tick == 1 else RULE
        parts.append(f'<path d="M{x_of(tick)} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x_of(tick), bottom + 17, f"{tick:g}", "middle"))
    for index, bar in enumerate(bars):
        y = TOP + ROW * index
        length = round(x_of(bar.mean) - LEFT, 1)
        parts.append(text(LEFT - 8, y + 14, bar.label, "end"))
        parts.append(f'<rect x="{LEFT}" y="{y + 2}" width="{length}" height="16" fill="{BAR}" opacity=".85"/>')
        parts.append(f'<circle cx="{x_of(bar.least)}" cy="{y + 10}" r="3"/>')
        parts.append(text(WIDTH - RIGHT + 10, y + 14, f"{bar.mean:.2f} {bar.peer}"))
    return "\n".join([*parts, "</svg>"])


def main(paths: list[str]) -> int:
    bars = measure_bars(read_seconds(paths))
    if not bars:
        print("no case has both our result and a vendor library's" if paths else __doc__, file=sys.stderr)
        return 1
    device = Path(paths[0]).read_text().removeprefix("# ").split(",")[0]
    print(draw(bars, device))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
