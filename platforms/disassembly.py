"""Checks the machine code of the kernels in a linked x86-64 or AArch64 program.

Inlining. An intrinsic or a generic kernel body that is left out of line loses its
target features and can cost a hundredfold, though every test passes. So a kernel may
call only other kernels, the memory functions and panics.

Secrets. Valgrind cannot run AVX-512. There, secrets are computed on in vector and mask
registers. They cannot steer a branch or an address if no instruction moves such a value
to the flags or a general register, and none takes addresses from a vector. A value that
goes there by way of memory is not seen here.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

KERNEL = re.compile(r"picnic_kernels::arch::")
DETECTION = re.compile(r"::(cpu|extensions)::|::(__cpuid|__cpuid_count|_xgetbv)$")
# Methods of the vector types, wherever they are called from.
MUST_BE_INLINED = re.compile(r"core::core_arch::|picnic_kernels::lanes::")
MAY_BE_CALLED = re.compile(
    r"^mem(set|cpy|move)\b|^\*ABS\*.*@plt$|^\.i?plt"  # In a static program, these have no name.
    r"|^core::panicking::|^core::.*(_fail|_failed|::do_panic)(::runtime)?$"
)
# Functions without which the checks would pass for want of anything to look at.
EXPECTED = {
    "x86-64": ["avx2::hash", "avx512::hash", "avx512::combine", "gfni::multiply"],
    "aarch64": ["neon::hash", "neon::combine", "sha3::hash", "sha3::permute"],
}

AVX512_REGISTER = re.compile(r"\b(zmm\d+|k[0-7])\b")
GENERAL_REGISTER = r"(r\d+[dwb]?|[re]?([abcd]x|[sd]i|[sb]p))"
LEAKS = {
    "takes addresses from a vector": re.compile(r"^\w*(gather|scatter)"),
    "sets the flags from a vector or mask": re.compile(
        r"^(v?ptest|vtestp[sd]|v?u?comis[sdh]|k(or)?test[bwdq]|v?pcmp[ei]str[im]) "
    ),
    "moves a vector or mask to a general register": re.compile(
        rf"^\w+ +{GENERAL_REGISTER},([xyz]mm\d+|k[0-7])\b"
    ),
    "takes a time that depends on its data": re.compile(r"^v?(div|sqrt)[ps][sdh] "),
}


@dataclass
class Function:
    """A symbol and its instructions, each with the spaces after its mnemonic."""

    name: str
    instructions: list[str] = field(default_factory=list)


class Program:
    """The disassembly of an executable."""

    def __init__(self, objdump: str, path: str) -> None:
        def dump(*options: str) -> str:
            command = [objdump, "--demangle", *options, path]
            return subprocess.check_output(command, text=True)

        self.architecture = "x86-64" if "x86-64" in dump("-f") else "aarch64"
        syntax = ["-Mintel"] if self.architecture == "x86-64" else []
        self.functions: dict[int, Function] = {}
        for line in dump("-d", "--no-show-raw-insn", *syntax).splitlines():
            if symbol := re.fullmatch(r"([0-9a-f]+) <(.*)>:", line):
                function = self.functions[int(symbol[1], 16)] = Function(symbol[2])
            elif instruction := re.fullmatch(r" +[0-9a-f]+:\t(.*)", line):
                function.instructions.append(instruction[1].replace("\t", " "))

        # On x86-64, most calls go through the global offset table.
        self.slots: dict[int, str] = {}
        if self.architecture == "x86-64":
            relocation = r"(?m)^([0-9a-f]+) R_\w+ +(?:\*ABS\*\+0x([0-9a-f]+)|(\S+))"
            for slot, address, name in re.findall(relocation, dump("-R")):
                if name:
                    self.slots[int(slot, 16)] = name
                elif target := self.functions.get(int(address, 16)):
                    self.slots[int(slot, 16)] = target.name

    def callees(self, function: Function) -> set[str]:
        """The functions that it calls, jumps to, or takes the address of."""
        names = set()
        for instruction in function.instructions:
            if reference := re.search(r"\b([0-9a-f]+) <.*>", instruction):
                address = int(reference[1], 16)
                if address in self.slots and "[rip" in instruction:
                    names.add(self.slots[address])
                elif address in self.functions and not instruction.startswith("adrp"):
                    names.add(self.functions[address].name)
        return names

    def kernels(self) -> list[Function]:
        """The entry points of all backends."""
        return [
            function
            for function in self.functions.values()
            if KERNEL.match(function.name) and not DETECTION.search(function.name)
        ]


def inlining_faults(program: Program) -> Iterator[str]:
    """Yields a line for each function that should not be one."""
    for function in program.functions.values():
        if MUST_BE_INLINED.search(function.name) and not DETECTION.search(function.name):
            yield f"{function.name} is out of line"
    for kernel in program.kernels():
        if "closure" in kernel.name:
            yield f"{kernel.name} is out of line"
        for callee in sorted(program.callees(kernel)):
            if not KERNEL.match(callee) and not MAY_BE_CALLED.search(callee):
                yield f"{kernel.name} calls {callee}"


def leaks(kernel: Function) -> Iterator[str]:
    """Yields a line for each instruction by which a vector could affect timing."""
    for instruction in kernel.instructions:
        for effect, pattern in LEAKS.items():
            if pattern.match(instruction):
                yield f"{kernel.name}: `{instruction}` {effect}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--objdump", default="objdump")
    parser.add_argument("program")
    arguments = parser.parse_args()

    program = Program(arguments.objdump, arguments.program)
    kernels = program.kernels()
    avx512 = [
        kernel
        for kernel in kernels
        if any(map(AVX512_REGISTER.search, kernel.instructions))
    ]
    faults = [
        f"there is no function {name}"
        for name in EXPECTED[program.architecture]
        if not any(kernel.name.endswith(name) for kernel in kernels)
    ]
    if program.architecture == "x86-64" and not avx512:
        faults.append("there is no AVX-512 code")
    faults += inlining_faults(program)
    faults += [leak for kernel in avx512 for leak in leaks(kernel)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(kernels)} kernels are inlined, and {len(avx512)} with AVX-512 are clean")


if __name__ == "__main__":
    main()
