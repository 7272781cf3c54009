#!/usr/bin/env python3
"""Writes a file as a C array. Usage: embed.py INPUT OUTPUT NAME"""

import sys
from pathlib import Path

source, target, name = sys.argv[1:]
data = Path(source).read_bytes()
# Compilers read strings many times faster than lists of numbers.
lines = ['"' + "".join(f"\\{byte:o}" for byte in data[start:start + 64]) + '"\n'
         for start in range(0, len(data), 64)]
Path(target).write_text(f"#include <stddef.h>\nconst size_t {name}_size = {len(data)};\n"
                        f"const unsigned char {name}_bytes[] =\n{''.join(lines)};\n")
