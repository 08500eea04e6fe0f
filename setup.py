"""Compile every module of the Cython core. The rest of the build is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("src/wordgames/_core")
HEADERS = CORE / "support"

# Without contraction, Ghost's risks and the means of simulations round alike on every processor.
FLAGS = (
    [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-Wno-unused-function"]
)
# The compiler obeys the last -O that it is given, so the builder's own is repeated after ours.
FLAGS += [flag for flag in os.environ.get("CFLAGS", "").split() if flag.startswith("-O")]

# For the tests and the fuzzer: a list such as "address,undefined".
SANITIZERS = os.environ.get("WORDGAMES_SANITIZE")
CHECKS = [f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all"] if SANITIZERS else []
if SANITIZERS:
    # Cython's own fast constructor adds 0 to a null pointer, which clang reports.
    FLAGS += ["-O1", "-g1", "-fno-wrapv", "-DCYTHON_VECTORCALL_TPNEW=0", *CHECKS]

# Cython translates the modules in this many processes. It is 0, for none, unless the builder asks,
# because starting processes from a setup script is not reliable on every platform.
TRANSLATORS = int(os.environ.get("WORDGAMES_CYTHON_JOBS", "0"))

extensions = [
    Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[HEADERS.as_posix()],
        depends=[header.as_posix() for header in HEADERS.glob("*.h")],
        extra_compile_args=FLAGS,
        extra_link_args=CHECKS,
    )
    for source in sorted(CORE.rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=["src"],
        nthreads=TRANSLATORS,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
