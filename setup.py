"""Compile the Cython core. The rest of the build is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/wordgames/_core")
HEADER_FOLDERS = [CORE / "support", CORE / "scrabble" / "vectors"]
# Each is a .pyx file in the core. The one that takes longest comes first, so that it starts first.
EXTENSIONS = ["scrabble", "words", "ghost", "support/random_numbers", "support/limits"]

# Without contraction, Ghost's risks and the means of simulations round alike on every processor.
FLAGS = ["-ftree-vectorize", "-ffp-contract=off", "-fno-math-errno", "-g0", "-Wno-unused-function"]
# -O3 takes longer to compile, and pays only in building a lexicon.
LEVELS = {"words": "-O3"}
# The compiler obeys the last -O that it is given, so the builder's own is repeated after ours.
FLAGS += [flag for flag in os.environ.get("CFLAGS", "").split() if flag.startswith("-O")]

# For the tests and the fuzzer: a list such as "address,undefined".
SANITIZERS = os.environ.get("WORDGAMES_SANITIZE")
CHECKS = [f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all"] if SANITIZERS else []
if SANITIZERS:
    # Cython's own fast constructor adds 0 to a null pointer, which clang reports.
    FLAGS += ["-O1", "-g1", "-fno-wrapv", "-DCYTHON_VECTORCALL_TPNEW=0", *CHECKS]


class IncrementalBuild(build_ext):
    """Keeps the results of an editable install, so that the next compiles only what changed."""

    def finalize_options(self) -> None:
        super().finalize_options()
        if self.editable_mode:
            self.build_lib = "build/editable"


extensions = [
    Extension(
        "wordgames._core." + name.replace("/", "."),
        [f"{CORE.as_posix()}/{name}.pyx"],
        include_dirs=[folder.as_posix() for folder in HEADER_FOLDERS],
        # Cython finds the included and cimported files by itself.
        depends=["setup.py", *(header.as_posix() for header in CORE.rglob("*.h"))],
        extra_compile_args=[] if sys.platform == "win32" else [LEVELS.get(name, "-O2"), *FLAGS],
        extra_link_args=CHECKS,
    )
    for name in EXTENSIONS
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
            # Plain built-in functions need far less C than Cython's own function class. Their
            # signatures are kept where `inspect` and stubtest look for them.
            "binding": False,
            "optimize.unpack_method_calls": False,
            "embedsignature": True,
            "embedsignature.format": "clinic",
        },
    ),
    cmdclass={"build_ext": IncrementalBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
