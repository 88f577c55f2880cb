"""Metadata is in setup.cfg. This only places the .pth file, which setup.cfg cannot."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithStartupHook(build_py):
    def run(self) -> None:
        super().run()
        # An editable wheel is packed from install_lib; build_lib is thrown away.
        folder = self.get_finalized_command("install").install_lib if self.editable_mode else self.build_lib
        self.copy_file("src/evalscope_math.pth", str(Path(folder, "evalscope_math.pth")), preserve_mode=False)


setup(cmdclass={"build_py": BuildWithStartupHook})
