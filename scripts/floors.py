"""Print the lowest version of each library that pyproject.toml allows, as requirements for pip.

With the argument "build", it prints those of the build tools instead.
"""

import sys
import tomllib
from pathlib import Path


def main() -> None:
    settings = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
    if sys.argv[1:] == ["build"]:
        requirements = settings["build-system"]["requires"]
    else:
        project = settings["project"]
        groups = [project["dependencies"], *project["optional-dependencies"].values()]
        requirements = [requirement for group in groups for requirement in group]
    for requirement in sorted(set(requirements)):
        if ">=" not in requirement:
            sys.exit(f"{requirement} has no lowest version in pyproject.toml")
        print(requirement.replace(">=", "=="))


if __name__ == "__main__":
    main()
