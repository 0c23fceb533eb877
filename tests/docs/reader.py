"""Someone who follows one page from its top, in a folder with the files that the manual's examples name."""

import os
import shutil
import subprocess
from pathlib import Path

BUILD = Path(os.environ["TENON_BINARY_DIR"])
ROOT = Path(__file__).parents[2]


class Reader:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "work"
        shutil.copytree(Path(__file__).parent / "files", self.folder)
        shutil.copytree(ROOT / "resources/examples", self.folder / "resources/examples")
        (self.folder / "build").symlink_to(BUILD)
        self.run("tenon run make_binary_files.yaml")
        shutil.copytree(self.folder, home / "data", symlinks=True)

    def run(self, command: str) -> str:
        """Returns all that it printed, and keeps its `cd`. The cache is empty, so nothing is installed."""
        command = command.replace("/usr/share/tenon", str(BUILD / "share/tenon"))
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f"{{ {command}\n}} || exit\npwd > ~/folder"],
            cwd=self.folder,
            env={
                **os.environ,
                "HOME": str(self.home),
                "TENON_CACHE": str(self.home / "cache"),
                "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}",
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, f"{command}\nended with {done.returncode}:\n{done.stdout}"
        self.folder = Path((self.home / "folder").read_text().rstrip("\n"))
        return done.stdout
