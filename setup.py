"""Metadata is in setup.cfg. This finds the packages in three folders and places the start-up hook, which it cannot."""

from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

# As a top-level copy, the hook is one import that pip has compiled, in an editable install too.
STARTUP_FILES = {
    "src/evalscope_math.pth": "evalscope_math.pth",
    "src/evalscope_math/_hook.py": "_evalscope_math_hook.py",
}


class BuildWithStartupHook(build_py):
    def run(self) -> None:
        super().run()
        # An editable wheel is packed from install_lib; build_lib is thrown away.
        folder = self.get_finalized_command("install").install_lib if self.editable_mode else self.build_lib
        for source, name in STARTUP_FILES.items():
            self.copy_file(source, str(Path(folder, name)), preserve_mode=False)


PACKAGES = [
    *find_packages("src"),
    *(f"evalscope_math.{name}" for name in find_packages(include=["adapters*", "templates*"])),
]

setup(packages=PACKAGES, cmdclass={"build_py": BuildWithStartupHook})
